#include "server/net/fanout/subscriptions.hpp"

#include "shared/wire/sky/request.hpp"

namespace almanac::net {
namespace {

constexpr int kMostMovesInASecond = 250;

std::chrono::milliseconds heartbeat_of(const auto& request) {
  return std::chrono::milliseconds(request.heartbeat_ms());
}

}  // namespace

void Subscriptions::join(StreamSink& sink, const v1::WatchSkyRequest& request,
                         Steady::time_point now) {
  fanout_.join(sink, wire::decode_place(request), heartbeat_of(request), now);
  pump_by(now + kMinFrameGap);
}

void Subscriptions::join(StreamSink& sink, const v1::WatchZonesRequest& request,
                         Steady::time_point now) {
  fanout_.join(sink, std::nullopt, heartbeat_of(request), now);
  pump_by(now + kMinFrameGap);
}

void Subscriptions::join(StreamSink& sink, const v1::WatchEventsRequest& request,
                         Steady::time_point now) {
  events_.join(sink, request, now);
  pump_by(now + kMinFrameGap);
}

Result<void> Subscriptions::follow(StreamSink& sink, Follower& follower,
                                   const v1::FollowSkyRequest& request, Steady::time_point now) {
  if (now - follower.counted_since >= std::chrono::seconds(1)) {
    follower.counted_since = now;
    follower.requests = 0;
  }
  if (++follower.requests > kMostMovesInASecond)
    return refuse(Reason::kTooFast, "a watcher can move at most {} times a second",
                  kMostMovesInASecond);
  if (std::exchange(follower.has_joined, true)) {
    pump_by(fanout_.move(sink, wire::decode_place(request), now));
  } else {
    fanout_.join(sink, wire::decode_place(request), heartbeat_of(request), now);
    pump_by(now + kMinFrameGap);
  }
  return {};
}

void Subscriptions::leave(StreamSink& sink) {
  fanout_.leave(sink);
  events_.leave(sink);
}

void Subscriptions::on_writable(StreamSink& sink, Steady::time_point now) {
  fanout_.on_writable(sink);
  events_.on_writable(sink, now);
}

void Subscriptions::pump(Steady::time_point now) {
  if (now >= next_pump_) {
    next_pump_ = std::min(fanout_.pump(now), events_.pump(now));
  } else if (now >= events_.next_turn()) {
    pump_by(events_.pump(now));
  }
  fanout_.send_first_frames(now);
}

}  // namespace almanac::net
