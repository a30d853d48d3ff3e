#include "client/core/world_watcher.hpp"

#include "almanac/v1/world_service.pb.h"
#include "shared/wire/sky/request.hpp"

namespace almanac::client {
namespace {

using namespace std::chrono_literals;

// Faster than the server's default, so that the shown temperature keeps up with a short day.
constexpr std::chrono::milliseconds kHeartbeat = 2s;
constexpr std::chrono::milliseconds kSkyTimeout = 3 * kHeartbeat;
constexpr std::chrono::milliseconds kGapBetweenMoves = 100ms;

v1::FollowSkyRequest request_to_follow(const sky::Place& place) {
  v1::FollowSkyRequest request;
  request.set_heartbeat_ms(kHeartbeat.count());
  wire::encode_place(place, request);
  return request;
}

}  // namespace

WorldWatcher::WorldWatcher(Calls& calls, const std::optional<sky::Place>& place)
    : calls_(calls),
      place_(place.value_or(sky::Place())),
      watched_{.connection = {.address = calls.address()}},
      sky_(
          calls, [this] { open_sky(); }, std::bind_front(&WorldWatcher::on_sky_lost, this)),
      zones_(
          calls, [this] { open_zones(); }, [](const wire::Failure&) {}) {
  if (place) return;
  sky_.give_up();
  map_.emplace(calls_, watched_, facts_);
}

Steady::time_point WorldWatcher::poll(Steady::time_point now) {
  forecast_.poll(place_);
  if (const auto* location = std::get_if<sky::Location>(&place_); location != nullptr && map_)
    map_->poll(location->position());
  return std::min({now + 1s, sky_.poll(now), send_move(now), zones_.poll(now), news_.poll(now)});
}

WatchedWorld WorldWatcher::watched(Steady::time_point now) const {
  WatchedWorld copy = watched_;
  if (copy.sky) {
    const sky::Calendar& calendar = watched_.sky->calendar();
    set_time(*copy.sky, calendar, std::min(clock_.at(now), calendar.last_moment()));
    glide_.apply(copy.sky->eased, now);
  }
  return copy;
}

play::SkyFrame WorldWatcher::feed(play::SkyFrame frame) {
  const auto now = calls_.now();
  if (frame.needs_calendar && facts_.calendar && facts_.world_id == frame.world_id)
    set_time(frame.sky, *facts_.calendar, frame.sky.date.time);
  const bool is_local = has_own_sky(place_, frame.sky.cell.has_value());
  news_.on_frame(frame.world_id, frame.sky, is_local, facts_.sentences);
  forecast_.on_frame(frame.sky);
  if (std::exchange(world_id_, frame.world_id) != frame.world_id) {
    clock_ = {};
    forecast_.refresh();
  } else if (watched_.sky) {
    sky::Eased shown = watched_.sky->eased;
    shown.advance(frame.sky.date.time - watched_.sky->date.time);
    glide_.begin(shown, frame.sky.eased, now);
  }
  watched_.sky = frame.sky;
  watched_.pace = frame.pace;
  watched_.connection.state = ConnectionStatus::State::kLive;
  clock_.sync(frame.epoch, frame.sky.date.time, frame.pace.game_ms_per_second, now);
  return frame;
}

void WorldWatcher::lose(const std::string& problem, bool is_permanent) {
  ConnectionStatus& connection = watched_.connection;
  connection.problem = problem;
  clock_.hold(calls_.now());
  if (connection.state == ConnectionStatus::State::kLive) {
    connection.state = ConnectionStatus::State::kReconnecting;
    connection.lost_at = calls_.now();
  }
  if (is_permanent) connection.state = ConnectionStatus::State::kRefused;
}

void WorldWatcher::open_sky() {
  const auto take = [this](const v1::FollowSkyResponse& frame) {
    if (frame.stale()) return lose("this relay has lost its server, and its sky is stale", false);
    feed({wire::decode(frame.sky()), wire::decode_pace(frame.sky()), frame.world_id(),
          Epoch{frame.epoch()}, frame.sky().has_own_calendar()});
  };
  sky_.ask<v1::GetWorldResponse>(v1::GetWorldRequest(), [this, take](const auto& world) {
    learn(world);
    sent_place_ = place_;
    sky_.open<v1::FollowSkyResponse>(request_to_follow(place_), kSkyTimeout, take);
  });
}

void WorldWatcher::on_sky_lost(const wire::Failure& failure) {
  const bool zone_is_unknown = failure.reason == name(Reason::kUnknownZone);
  if (!zone_is_unknown || !watched_.sky) {
    return lose(describe(failure), zone_is_unknown || failure.code == "UNIMPLEMENTED" ||
                                       failure.reason == name(Reason::kUnauthenticated));
  }
  place_ = sky::ZoneId::unzoned().key();
  news_.tell({.kind = sky::EventKind::kReload,
              .time = watched_.sky->date.time,
              .text = "That zone no longer exists."});
}

Steady::time_point WorldWatcher::send_move(Steady::time_point now) {
  if (!sky_.is_open() || place_ == sent_place_) return Steady::time_point::max();
  if (now < next_move_at_) return next_move_at_;
  next_move_at_ = now + kGapBetweenMoves;
  sent_place_ = place_;
  sky_.send(request_to_follow(place_).SerializeAsString());
  return Steady::time_point::max();
}

void WorldWatcher::open_zones() {
  v1::WatchZonesRequest request;
  request.set_heartbeat_ms(kHeartbeat.count());
  zones_.open<v1::WatchZonesResponse>(request, kSkyTimeout, [this](const auto& frame) {
    auto zones = std::make_shared<std::vector<ZoneWeather>>();
    for (const v1::ZoneWeather& zone : frame.zones()) {
      zones->push_back({zone.zone_id(), zone.biome_id(), wire::kind_of(zone, zone.heavy()),
                        zone.forced(), zone.temperature_c(),
                        wire::decode_or_default<sky::Band>(zone.band()), zone.zone_name()});
    }
    watched_.zones = std::move(zones);
  });
}

}  // namespace almanac::client
