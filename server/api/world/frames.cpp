#include "server/api/world/frames.hpp"

#include <fmt/compile.h>

#include <cmath>
#include "almanac/v1/world_service.pb.h"
#include "shared/base/secrets/secrets.hpp"
#include "shared/sky/timeline/storms.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::api {
namespace {

std::string clock_mark(const world::Snapshot& snapshot) {
  const sky::Pace& pace = snapshot.pace;
  return fmt::format("{} {} {} {} {} {} {}", raw(snapshot.view.clock.epoch),
                     raw(snapshot.last_jump), raw(snapshot.view.revision()), pace.scale,
                     pace.game_ms_per_second, pace.paused, snapshot.is_stale());
}

}  // namespace

FrameSet::FrameSet(std::shared_ptr<const world::Snapshot> snapshot)
    : snapshot_(std::move(snapshot)),
      view_(snapshot_->view),
      clock_mark_(clock_mark(*snapshot_)),
      storm_areas_(sky::storm_areas(*view_.timeline, view_.now())) {}

std::string FrameSet::version() const {
  return fmt::format("{} {}", raw(snapshot_->sky_version), clock_mark_);
}

Result<sky::ZoneId> FrameSet::locate(const sky::Place& place) const {
  return view_.timeline->locate(place, view_.now()).map([](const sky::Zone& zone) {
    return sky::ZoneId(zone.written_id());
  });
}

std::optional<sky::ZoneId> FrameSet::try_locate(const sky::Place& place) const {
  if (const auto* location = std::get_if<sky::Location>(&place))
    return sky::ZoneId(view_.rules().zone_at(location->position()).written_id());
  const auto zone = view_.rules().try_typed(std::get<std::string>(place));
  return zone ? std::optional(sky::ZoneId(zone->written_id())) : std::nullopt;
}

int FrameSet::cell_tiles() const {
  return view_.timeline->has_cells(view_.now()) ? view_.rules().cell_tiles() : 0;
}

FrameKey FrameSet::frame_key_of(const sky::Place& place, sky::ZoneId zone) const {
  const auto* location = std::get_if<sky::Location>(&place);
  if (location == nullptr) return zone;
  FrameKey key(std::move(zone));
  if (cell_tiles() > 0) key.cell = sky::Cell::at(location->position(), cell_tiles());
  if (std::ranges::any_of(
          storm_areas_, [&](const sky::Rect& area) { return area.contains(location->position()); }))
    key.point = {sky::Micro(location->x), sky::Micro(location->y)};
  if (location->altitude_m) key.details.altitude = sky::altitude_at(*location->altitude_m);
  if (location->biome_id.empty()) return key;
  // A reload may have removed it.
  if (const auto* biome = view_.rules().find_biome(location->biome_id)) key.details.biome = *biome;
  return key;
}

// Each transport asks from its own thread. One that comes second waits for the first one's result.
const Frame& FrameSet::frame(const FrameKey& key) const {
  std::unique_lock lock(mutex_);
  Slot& slot = frames_[key];
  lock.unlock();
  const std::scoped_lock making(slot.mutex);
  if (slot.frame.mark.empty())
    slot.frame = key.zone == sky::ZoneId::all() ? zones_frame() : sky_frame(key);
  return slot.frame;
}

Frame FrameSet::sky_frame(const FrameKey& key) const {
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the key is from this revision
  const sky::ZoneNumber number = view_.rules().zone_list().find(key.zone).value();
  auto position = key.cell ? std::optional(key.cell->centre()) : std::nullopt;
  if (key.point) position = {key.point->first.value(), key.point->second.value()};
  const sky::Zone zone = view_.rules().zone(number, position, key.details);
  v1::WatchSkyResponse message;
  const sky::Sky sky = sky_at(*view_.timeline, zone, view_.now());
  *message.mutable_sky() = wire::encode(sky, snapshot_->pace);
  message.set_stale(snapshot_->is_stale());
  set_stamp(*snapshot_, message);
  const v1::NextWeather& next = message.sky().next();
  const GameTime turns = sky.eased.settles ? kFirstMoment : view_.now() + sky.eased.holds_for;
  return {message.SerializeAsString(),
          fmt::format(FMT_COMPILE("{} {} {} {} {} {} {} {} {} {} {} {}"), clock_mark_,
                      message.sky().event_id(), sky.weather.kind.name(),
                      sky.weather.intensity.millionths(), message.sky().override_id(),
                      raw(sky.band), raw(sky.day_phase), sky.cloud_cover, ms(turns), next.kind_id(),
                      next.start_ms(), storm_wind_mark(sky))};
}

Frame FrameSet::zones_frame() const {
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
  message.set_stale(snapshot_->is_stale());
  set_stamp(*snapshot_, message);
  return {message.SerializeAsString(), secrets::digest(mark)};
}

}  // namespace almanac::api
