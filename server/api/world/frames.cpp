#include "server/api/world/frames.hpp"

#include <fmt/compile.h>
#include <mutex>
#include <unordered_map>

#include "shared/base/secrets/secrets.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::api {
namespace {

std::string clock_mark(const engine::Snapshot& snapshot) {
  const sky::Pace& pace = snapshot.pace;
  return fmt::format("{} {} {} {} {} {}", raw(snapshot.view.clock.epoch), raw(snapshot.last_jump),
                     raw(snapshot.view.revision()), pace.scale, pace.game_ms_per_second,
                     pace.paused);
}

class SnapshotFrameSet final : public FrameSet {
 public:
  explicit SnapshotFrameSet(std::shared_ptr<const engine::Snapshot> snapshot)
      : snapshot_(std::move(snapshot)),
        view_(snapshot_->view),
        clock_mark_(clock_mark(*snapshot_)) {}

  Stamp stamp() const override { return {view_.clock.epoch, snapshot_->sequence}; }
  std::string version() const override {
    return fmt::format("{} {}", raw(snapshot_->sky_version), clock_mark_);
  }
  RevisionId revision() const override { return view_.revision(); }

  Result<sky::ZoneId> locate(const sky::Place& place) const override {
    return view_.timeline->locate(place, view_.now()).map([](const sky::Zone& zone) {
      return sky::ZoneId(zone.written_id());
    });
  }

  std::optional<sky::ZoneId> try_locate(const sky::Place& place) const override {
    const auto* typed = std::get_if<std::string>(&place);
    const auto zone = typed != nullptr ? view_.rules().try_typed(*typed)
                                       : view_.rules().zone_at(std::get<sky::Position>(place));
    return zone ? std::optional(sky::ZoneId(zone->written_id())) : std::nullopt;
  }

  int cell_tiles() const override {
    return view_.timeline->has_cells(view_.now()) ? view_.rules().cell_tiles() : 0;
  }

  // Each transport asks from its own thread. One that comes second waits for the first one's
  // result.
  std::shared_ptr<const Frame> frame(const FrameKey& key) const override {
    std::unique_lock map_lock(mutex_);
    Slot& slot = frames_[key];
    map_lock.unlock();
    const std::scoped_lock slot_lock(slot.mutex);
    if (!slot.frame) slot.frame = compute(key);
    return slot.frame;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const Frame> frame;
  };

  std::shared_ptr<const Frame> compute(const FrameKey& key) const {
    if (key.zone == sky::ZoneId::all()) return std::make_shared<const Frame>(zones_frame());
    auto zone = view_.rules().find_by_any_id(key.zone);
    if (zone && key.cell) zone->position = key.cell->centre();
    return zone ? std::make_shared<const Frame>(sky_frame(*zone)) : nullptr;
  }

  Frame sky_frame(const sky::Zone& zone) const {
    v1::WatchSkyResponse message;
    const sky::Sky sky = sky_at(*view_.timeline, zone, view_.now());
    *message.mutable_sky() = wire::encode(sky, snapshot_->pace);
    set_stamp(*snapshot_, message);
    const v1::NextWeather& next = message.sky().next();
    const GameTime turns = sky.eased.settles ? kFirstMoment : view_.now() + sky.eased.holds_for;
    return {message.SerializeAsString(),
            fmt::format(FMT_COMPILE("{} {} {} {} {} {} {} {} {} {} {}"), clock_mark_,
                        message.sky().event_id(), sky.weather.kind.name(),
                        sky.weather.intensity.millionths(), message.sky().override_id(),
                        raw(sky.band), raw(sky.day_phase), sky.cloud_cover, ms(turns),
                        next.kind_id(), next.start_ms())};
  }

  Frame zones_frame() const {
    v1::WatchZonesResponse message;
    auto mark = clock_mark_;
    for (const sky::Zone& zone : view_.rules().zones()) {
      const auto& brief = *message.add_zones() =
          wire::encode_zone_weather(*view_.timeline, zone, view_.now());
      mark += fmt::format(FMT_COMPILE("|{} {} {} {}"), brief.kind_id(), brief.intensity(),
                          brief.forced(), raw(brief.band()));
    }
    *message.mutable_time() = wire::encode(view_.calendar().date(view_.now()));
    message.set_revision(raw(view_.revision()));
    set_stamp(*snapshot_, message);
    return {message.SerializeAsString(), secrets::digest(mark)};
  }

  const std::shared_ptr<const engine::Snapshot> snapshot_;
  const world::View& view_;
  const std::string clock_mark_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<FrameKey, Slot, FrameKey::Hash> frames_;
};

}  // namespace

std::shared_ptr<const FrameSet> make_frame_set(std::shared_ptr<const engine::Snapshot> snapshot) {
  return std::make_shared<const SnapshotFrameSet>(std::move(snapshot));
}

}  // namespace almanac::api
