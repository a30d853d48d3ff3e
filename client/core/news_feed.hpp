// The news of the watched place, with none lost across a reconnection. A server's events tell of
// each zone's fixed point, so where weather moves, the news of a position's own sky is worked out
// from its frames.
#pragma once

#include "client/core/reconnecting_stream.hpp"
#include "client/core/watched_world.hpp"

namespace almanac::client {

class NewsFeed {
 public:
  // The world's sentence for each kind's beginning, by its id. Frames do not carry them.
  using Sentences = std::map<std::string, std::string>;

  NewsFeed(Calls& calls, WatchedWorld& watched);

  // It waits for the first frame, which says which zone to follow.
  Steady::time_point poll(Steady::time_point now) {
    return watched_.sky ? stream_.poll(now) : Steady::time_point::max();
  }

  // Call it before the frame replaces the watched sky. `is_local` is for a position in a cell.
  void on_frame(const std::string& world_id, const sky::Sky& sky, bool is_local,
                const Sentences& sentences);
  void on_forecast(const sky::Sky& sky, const sky::Forecast& forecast);
  void tell(sky::Event event);

 private:
  void begin();

  WatchedWorld& watched_;
  ReconnectingStream stream_;
  std::optional<GameTime> warned_of_;  // the start of the last storm
  bool is_local_ = false;
  std::string world_id_;
  std::optional<EventSequence> cursor_;
};

}  // namespace almanac::client
