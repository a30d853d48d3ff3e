// The game clock between frames. Within an epoch it never runs backward, however frames are
// delayed.
//
// It runs a little behind the server, so that news of a pause or a slower pace arrives before the
// shown time has passed it. It is handed its time, and belongs to one thread at a time.
#pragma once

#include <chrono>
#include <optional>

#include "shared/sky/ids.hpp"
#include "shared/sky/time.hpp"

namespace almanac::client {

using Steady = std::chrono::steady_clock;

class SmoothClock {
 public:
  // A frame has arrived.
  void sync(Epoch epoch, GameTime time, double game_ms_per_second, Steady::time_point now);

  // The server is out of reach: stand still.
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
