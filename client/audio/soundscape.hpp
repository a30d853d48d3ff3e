// How loud each voice should be, for a player under a sky. North is ahead, as on the screen.
#pragma once

#include "client/audio/levels.hpp"
#include "client/core/surroundings.hpp"

namespace almanac::audio {

// The volume is left at 1.
Levels levels_of(const sky::Sky& sky, const client::Surroundings& around);

// The gain for a volume from 0 to 100. It is a square, so that equal steps sound about equal.
constexpr double gain_of(int volume) { return volume * volume / 1e4; }

}  // namespace almanac::audio
