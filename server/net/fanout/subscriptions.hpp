// WorldService's streams, whatever carries them: it takes their requests, and says when they next
// need attention. The caller passes in the time. Used only on the streams' thread.
#pragma once

#include "server/net/fanout/event_feed.hpp"
#include "server/net/fanout/fanout.hpp"

namespace almanac::net {

struct WatchCounts {
  int watchers = 0;  // open WatchSky and FollowSky streams
  std::map<std::string, int> zones;
  std::int64_t skipped_frames = 0;
};

// What is remembered of a FollowSky stream's requests.
struct Follower {
  Steady::time_point counted_since;
  int requests = 0;
  bool has_joined = false;
};

class Subscriptions {
 public:
  explicit Subscriptions(const api::WorldSource& source)
      : fanout_(source, watched_zones_), events_(source, watched_zones_) {}

  // A request that cannot be met closes the sink.
  void join(StreamSink& sink, const v1::WatchSkyRequest& request, Steady::time_point now);
  void join(StreamSink& sink, const v1::WatchZonesRequest& request, Steady::time_point now);
  void join(StreamSink& sink, const v1::WatchEventsRequest& request, Steady::time_point now);

  // Refuses a follower that moves too often, whose stream the caller must then end.
  Result<void> follow(StreamSink& sink, Follower& follower, const v1::FollowSkyRequest& request,
                      Steady::time_point now);
  void leave(StreamSink& sink);
  void on_writable(StreamSink& sink, Steady::time_point now);

  // Call when the source has changed.
  void on_change() { next_pump_ = {}; }

  // When to call pump().
  Steady::time_point next_pump() const {
    return std::min({next_pump_, fanout_.next_first_frames(), events_.next_turn()});
  }
  void pump(Steady::time_point now);

  // The transport counts the watchers, since it knows when a stream has really ended. Safe on any
  // thread.
  WatchCounts counts(int watchers) const {
    return {watchers, watched_zones_.counts(), fanout_.skipped()};
  }

 private:
  void pump_by(Steady::time_point time) { next_pump_ = std::min(next_pump_, time); }

  WatchedZones watched_zones_;
  Fanout fanout_;
  EventFeed events_;
  Steady::time_point next_pump_;
};

}  // namespace almanac::net
