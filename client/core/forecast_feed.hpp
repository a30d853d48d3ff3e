// Fetches what the server does not stream: the world's facts, the radars and then the forecast. One
// round of calls is under way at a time.
#pragma once

#include "client/core/news_feed.hpp"
#include "client/core/radar_feed.hpp"
#include "client/core/world_facts.hpp"

namespace almanac::client {

class ForecastFeed {
 public:
  ForecastFeed(Calls& calls, WatchedWorld& watched, WorldFacts& facts, NewsFeed& news)
      : calls_(calls), watched_(watched), facts_(facts), news_(news) {}

  // Call it before the frame replaces the watched sky.
  void on_frame(const sky::Sky& sky);

  // Begins a round, if one is due.
  void poll(const sky::Place& place);

  // See WorldWatcher for these three.
  std::int64_t refresh() {
    is_due_ = true;
    return rounds_begun_;
  }
  void limit(GameDuration longest) { is_due_ |= std::exchange(longest_, longest) != longest; }
  void want_radar(RadarUse use, bool is_wanted) { is_due_ |= radars_.want(use, is_wanted); }

 private:
  static constexpr GameDuration kLength = 3 * kDay;

  GameDuration horizon() const {
    return longest_ < kLength ? std::min(longest_, facts_.horizon) : facts_.horizon;
  }
  void fetch_forecast(const sky::Sky& sky, const sky::Place& place);
  void finish(const sky::Sky& sky, sky::Forecast forecast);

  Calls& calls_;
  WatchedWorld& watched_;
  WorldFacts& facts_;
  NewsFeed& news_;
  RadarFeed radars_{calls_, watched_.radars};
  GameDuration longest_ = kLength;
  bool is_due_ = false;
  bool is_fetching_ = false;
  std::int64_t rounds_begun_ = 0;
  Steady::time_point begun_at_;
};

}  // namespace almanac::client
