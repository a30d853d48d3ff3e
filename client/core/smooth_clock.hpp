// The game clock between frames. Within an epoch it never runs backward, however frames are
// delayed.
//
// It lags a little behind the server, so that a pause or a slower pace is received before the
// displayed time has passed it. The caller supplies the real time. One thread may use it at a time.
#pragma once

#include <chrono>
#include <optional>

#include "shared/base/types/ids.hpp"
#include "shared/sky/time/time.hpp"

namespace almanac::client {

using Steady = std::chrono::steady_clock;

class SmoothClock {
 public:
  // Call this when a frame arrives.
  void sync(Epoch epoch, GameTime time, double game_ms_per_second, Steady::time_point now);

  // Stops the clock until the next frame. Call this when the server is unreachable.
  void hold(Steady::time_point now);

  GameTime at(Steady::time_point now) const;

 private:
  GameTime target(double seconds) const;

  std::optional<Epoch> epoch_;
  Steady::time_point synced_at_;
  GameTime frame_time_;
  GameTime shown_at_sync_;
  double rate_ = 0;
};

}  // namespace almanac::client
