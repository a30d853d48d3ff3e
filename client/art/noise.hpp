// Smooth, repeatable irregularity.
#pragma once

#include "client/art/image.hpp"

namespace almanac::art {

// From 0 up to 1, and unrelated from one place or salt to the next.
double speckle(int x, int y, int salt);

// From 0 to 1, changing about once a unit. It repeats after `period` units.
double billow(Vec at, int salt, int period = 1 << 20);

// The ground's textures, which tile: red and green are clouds, blue is blades of grass, and alpha
// is the distance from the cracks between stones.
Image ground_noise();

}  // namespace almanac::art
