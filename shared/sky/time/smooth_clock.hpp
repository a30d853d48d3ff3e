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

namespace almanac::sky {

class SmoothClock {
 public:
  using RealTime = std::chrono::steady_clock::time_point;

  // Call this when a frame arrives.
  void sync(Epoch epoch, GameTime time, double game_ms_per_second, RealTime now);

  // Stops the clock until the next frame. Call this when the server is unreachable.
  void hold(RealTime now);

  GameTime at(RealTime now) const;

 private:
  GameTime target(double seconds) const;

  std::optional<Epoch> epoch_;
  RealTime synced_at_;
  GameTime frame_time_;
  GameTime shown_at_sync_;
  double rate_ = 0;
};

}  // namespace almanac::sky
