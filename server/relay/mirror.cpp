#include "server/relay/mirror.hpp"

#include <spdlog/spdlog.h>

#include <numeric>

#include "server/bus/calls.hpp"
#include "shared/wire/request.hpp"

namespace almanac::relay {
namespace {

using namespace std::chrono_literals;
using watch::Steady;

constexpr auto kStaleAfter = 3s;  // the server speaks at least once a second
constexpr std::size_t kKeptEvents = 100'000;
constexpr std::int64_t kMostEventsBehind = 10'000;

// The id goes into subjects.
bool is_plain(const std::string& world_id) {
  return !world_id.empty() && world_id.size() <= 64 &&
         world_id.find_first_not_of("0123456789abcdef") == std::string::npos;
}

watch::Stamp stamp_of(const v1::RelayScene& message) {
  return {Epoch{message.epoch()}, Sequence{message.sequence()}};
}

}  // namespace

Mirror::Mirror(bus::Bus& bus)
    : bus_(bus),
      upstream_(bus),
      events_(kKeptEvents),
      scenes_(bus.subscribe(bus.scene_subject(),
                            [this](const std::string& bytes, const std::string&) { hear(bytes); })),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Mirror::set_listener(std::function<void()> listener) {
  const std::scoped_lock lock(mutex_);
  listener_ = std::move(listener);
}

Steady::duration Mirror::silence() const {
  const std::scoped_lock lock(mutex_);
  return Steady::now() - taken_at_;
}

bool Mirror::is_superseded() const {
  const std::scoped_lock lock(mutex_);
  return stranger_heard_at_ && *stranger_heard_at_ - taken_at_ > kStaleAfter;
}

void Mirror::hear(const std::string& bytes) {
  v1::RelayScene message;
  if (!message.ParseFromString(bytes) || !is_plain(message.world_id())) return;
  const std::scoped_lock lock(mutex_);
  if (world_id_.empty()) world_id_ = message.world_id();
  if (message.world_id() != world_id_) {
    if (!std::exchange(stranger_heard_at_, Steady::now()))
      spdlog::warn("A second world is on {}; give each world its own --nats-subject",
                   bus_.scene_subject());
  } else if (scene_ && Epoch{message.epoch()} < scene_->stamp().epoch) {
    stranger_heard_at_ = Steady::now();  // an old copy of the world's file, put back by hand
  } else if ((!scene_ || stamp_of(message) >= scene_->stamp()) &&
             (!newest_ || stamp_of(message) >= stamp_of(*newest_))) {
    newest_ = std::move(message);
    heard_.notify_one();
  }
}

void Mirror::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    heard_.wait_for(lock, stop, watch::kMinFrameGap, [this] { return newest_.has_value(); });
    auto message = std::exchange(newest_, {});
    lock.unlock();
    const auto fresh = message ? take(std::move(*message)) : nullptr;
    lock.lock();
    if (fresh && (!scene_ || fresh->stamp() > scene_->stamp())) {
      scene_ = fresh;
      taken_at_ = Steady::now();
    } else if (scene_ && Steady::now() - taken_at_ > kStaleAfter) {
      scene_ = scene_->repeated();
    }
    if (listener_) listener_();
  }
}

std::shared_ptr<const CopiedScene> Mirror::take(v1::RelayScene message) {
  // A restore may give an old revision's number to other zones.
  const auto before = copied();
  if (!before || raw(layout_->revision()) != message.revision() ||
      raw(before->stamp().epoch) != message.epoch()) {
    const auto listed = bus::all_zones([&](const v1::ListZonesRequest& request) {
      v1::RelayCall call;
      *call.mutable_zones() = request;
      return parse<v1::ListZonesResponse>(upstream_.sync(message.world_id(), call));
    });
    if (!listed || listed->revision() != message.revision()) return nullptr;
    layout_ = std::make_shared<const Layout>(*listed);
  }
  return catch_up_events(message) ? CopiedScene::make(std::move(message), layout_) : nullptr;
}

// Asking from its own cursor, it misses none that NATS has dropped.
bool Mirror::catch_up_events(const v1::RelayScene& message) {
  auto cursor = std::max({raw(events_.latest()), message.first_cursor(),
                          message.last_cursor() - static_cast<std::int64_t>(kKeptEvents)});
  while (cursor < message.last_cursor()) {
    v1::RelayCall call;
    call.mutable_events()->set_after_sequence(cursor);
    const auto batch = parse<v1::WatchEventsResponse>(upstream_.sync(message.world_id(), call));
    // The oldest may go while it asks for them.
    if (!batch && batch.error().reason == Reason::kEventsExpired &&
        cursor + 1 < message.last_cursor()) {
      cursor = std::midpoint(cursor, message.last_cursor());
      continue;
    }
    if (!batch || batch->cursor() <= cursor) return false;
    for (const auto& event : batch->events()) {
      if (const auto known = wire::decode(event)) events_.append({*known});
    }
    cursor = batch->cursor();
  }
  return true;
}

std::shared_ptr<const CopiedScene> Mirror::copied() const {
  const std::scoped_lock lock(mutex_);
  return scene_;
}

Result<void> Mirror::readiness() const {
  const auto scene = copied();
  if (scene && scene->stamp().repeat == 0) return {};
  const auto* cause = bus_.is_connected() ? "the world's server is silent" : "it cannot reach NATS";
  if (!scene) return refuse(Reason::kStale, "this relay has no sky yet: {}", cause);
  return refuse(Reason::kStale, "this relay's sky is stale, and {} s old: {}", silence() / 1s,
                cause);
}

Result<v1::WatchEventsResponse> Mirror::answer(const v1::WatchEventsRequest& request) const {
  const auto scene = copied();
  // A reader may come from another relay that was a moment ahead.
  if (const auto latest = raw(events_.latest());
      request.after_sequence() > latest && request.after_sequence() <= latest + kMostEventsBehind)
    return refuse(Reason::kStale, "this relay does not have event {} yet",
                  request.after_sequence());
  if (request.zone_id().empty()) return watch::next_batch(events_, world_id_, request, {});
  return scene->layout().locate(request.zone_id()).and_then([&](const watch::EventZone& zone) {
    return watch::next_batch(events_, world_id_, request, zone);
  });
}

// The two messages have the same fields.
Result<v1::GetSkyResponse> Mirror::answer(const v1::GetSkyRequest& request) const {
  if (const auto ready = readiness(); !ready) return pass_on(ready);
  const auto scene = copied();
  return parse<v1::GetSkyResponse>(
      scene->locate(wire::decode_place(request)).map([&](const sky::ZoneId& zone) {
        return scene->frame(zone).bytes;
      }));
}

// An answer is kept until the world changes, or for a second.
Result<std::string> Mirror::query(v1::RelayCall call) const {
  if (const auto ready = readiness(); !ready) return pass_on(ready);
  const auto version = copied()->version();
  const auto era = fmt::format("{} {} {}", version, raw(events_.latest()),
                               Steady::now().time_since_epoch() / 1s);
  return upstream_.query(world_id_, era, std::move(call));
}

Result<v1::GetWorldResponse> Mirror::answer(const v1::GetWorldRequest& request) const {
  v1::RelayCall call;
  *call.mutable_world() = request;
  auto world = parse<v1::GetWorldResponse>(query(call));
  if (world) world->set_play_enabled(false);
  return world;
}

Result<v1::ListZonesResponse> Mirror::answer(const v1::ListZonesRequest& request) const {
  v1::RelayCall call;
  *call.mutable_zones() = request;
  return parse<v1::ListZonesResponse>(query(call));
}

Result<v1::GetForecastResponse> Mirror::answer(const v1::GetForecastRequest& request) const {
  v1::RelayCall call;
  *call.mutable_forecast() = request;
  return parse<v1::GetForecastResponse>(query(call));
}

Result<v1::ListLightningResponse> Mirror::answer(const v1::ListLightningRequest& request) const {
  v1::RelayCall call;
  *call.mutable_lightning() = request;
  return parse<v1::ListLightningResponse>(query(call));
}

}  // namespace almanac::relay
