// Which revel a player can hear, how well, and what is being played at it.
#pragma once

#include <cstdint>

#include "client/core/surroundings.hpp"

namespace almanac::audio {

struct Music {
  double level = 0;
  double pan = 0;
  std::uint32_t tune = 0;
};

// It comes from the nearest reveller: one in sight, or one of the player's own settlement.
Music music_around(const client::Surroundings& around);

}  // namespace almanac::audio
