// The news of the watched place: the server's events, with none lost across a reconnection, and
// what LocalNews works out where weather moves.
#pragma once

#include "client/core/local_news.hpp"
#include "client/core/reconnecting_stream.hpp"
#include "client/core/watched_world.hpp"

namespace almanac::client {

class NewsFeed {
 public:
  NewsFeed(Calls& calls, WatchedWorld& watched);

  // It waits for the first frame, which says which zone to follow.
  Steady::time_point poll(Steady::time_point now) {
    return watched_.sky ? stream_.poll(now) : Steady::time_point::max();
  }

  // Call it before the frame replaces the watched sky. `is_local` is for a position in a cell.
  void on_frame(const std::string& world_id, const sky::Sky& sky, bool is_local,
                const LocalNews::Sentences& sentences);
  void on_forecast(const sky::Sky& sky, const sky::Forecast& forecast);
  void tell(sky::Event event);

 private:
  void begin();

  WatchedWorld& watched_;
  ReconnectingStream stream_;
  LocalNews local_;
  bool is_local_ = false;
  std::string world_id_;
  std::optional<EventSequence> cursor_;
};

}  // namespace almanac::client
