// Keeps the radars that a screen shows up to date, and asks the server for no others.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "client/core/calls.hpp"
#include "client/core/watched_world.hpp"

namespace almanac::client {

class RadarFeed {
 public:
  struct Scene {
    sky::Sky sky;
    sky::Position position;
    sky::Rect map;
    GameDuration horizon;
  };

  RadarFeed(Calls& calls, Radars& radars) : calls_(calls), radars_(radars) {}

  // Returns whether it was not wanted before.
  bool want(RadarUse use, bool is_wanted) {
    return !std::exchange(wanted_.at(raw(use)), is_wanted) && is_wanted;
  }

  // Fetches those that are wanted and out of date, and then calls `then`.
  void update(const Scene& scene, std::function<void()> then);

 private:
  struct Fetched {
    std::string key;  // its area and its time
    std::optional<OverrideId> forced_by;
    Steady::time_point at;
  };

  Calls& calls_;
  Radars& radars_;
  std::array<bool, Radars::kCount> wanted_{};
  std::array<Fetched, Radars::kCount> fetched_;
};

}  // namespace almanac::client
