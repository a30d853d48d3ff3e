// Keeps the radars that a screen shows up to date, and asks the server for no others. Any thread
// may call want(); update() belongs to the one that polls the server.
#pragma once

#include <array>
#include <atomic>
#include <memory>

#include "client/core/smooth_clock.hpp"
#include "shared/sky/radar.hpp"
#include "shared/sky/sky.hpp"

namespace almanac::wire {
struct Caller;
}

namespace almanac::client {

enum class RadarUse : std::size_t {
  kNear,   // each cell in sight, from the last quarter of an hour to the one after next
  kNow,    // the region, in this quarter
  kAhead,  // the region, from this quarter up to the horizon
};

class Radars {
 public:
  // Null while it is not wanted or not yet fetched, and if the server is too old to have one.
  std::shared_ptr<const sky::Radar>& operator[](RadarUse use) { return held_.at(raw(use)); }
  const std::shared_ptr<const sky::Radar>& operator[](RadarUse use) const {
    return held_.at(raw(use));
  }

  static constexpr std::size_t kCount = 3;

 private:
  std::array<std::shared_ptr<const sky::Radar>, kCount> held_;
};

// The part of a map that a radar of the region shows: all of it, unless it is very large.
sky::Rect region_around(sky::Position position, const sky::Rect& map);

class RadarFeed {
 public:
  struct Scene {
    sky::Sky sky;
    sky::Position position;
    sky::Rect map;
    GameDuration horizon;
  };

  // Returns whether it was not wanted before.
  bool want(RadarUse use, bool is_wanted) {
    return !wanted_.at(raw(use)).exchange(is_wanted) && is_wanted;
  }

  // Fetches those that are wanted and out of date.
  const Radars& update(const wire::Caller& caller, const Scene& scene, Steady::time_point now);

 private:
  struct Fetched {
    std::string key;  // its area and its time
    std::optional<OverrideId> forced_by;
    Steady::time_point at;
  };

  std::array<std::atomic<bool>, Radars::kCount> wanted_{};
  std::array<Fetched, Radars::kCount> fetched_;
  Radars radars_;
};

}  // namespace almanac::client
