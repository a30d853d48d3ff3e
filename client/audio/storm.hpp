// Decides when there is thunder: for each strike that falls in sight, and now and then from far off
// while the player is under lightning. It reads nothing of what is drawn, so it works with flashes
// turned off. The game's thread owns it.
#pragma once

#include "client/audio/signal.hpp"
#include "client/core/surroundings.hpp"

namespace almanac::audio {

class Storm {
 public:
  struct Moment {
    const sky::Sky& sky;
    const client::Surroundings& around;
    double metres_per_tile = 0;
    double seconds = 0;  // of real time since the last
  };

  std::optional<Thunderclap> update(const Moment& moment);

 private:
  std::optional<Thunderclap> nearest_fallen(const Moment& moment) const;

  Random random_{7};
  std::vector<sky::Strike> marked_;
  double since_strike_ = 1'000;  // seconds
  double until_rumble_ = 0;      // seconds
};

}  // namespace almanac::audio
