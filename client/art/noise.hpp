// Deterministic noise, for textures and for scattering scenery.
#pragma once

#include "client/art/image.hpp"

namespace almanac::art {

// White noise in [0, 1): each position and salt gives an unrelated value.
double white_noise(int x, int y, int salt);

// Smooth value noise from 0 to 1, with features about one unit wide. It repeats after `period`
// units.
double value_noise(Vec at, int salt, int period = 1 << 20);

// The ground's textures, which tile: red and green are clouds, blue is blades of grass, and alpha
// is the distance from the cracks between stones.
Image ground_noise();

}  // namespace almanac::art
