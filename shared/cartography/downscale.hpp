// Spreads a coarse grid of samples over a map's pixels. Temperature and snow change mostly with
// height, which is known at every pixel, so the heights guide the estimate between the samples.
#pragma once

#include "shared/cartography/land.hpp"

namespace almanac::cartography {

// The grid has the land's area, and each list has a value for each of its boxes.
struct Samples {
  sky::RadarGrid grid;
  std::vector<float> values;
  std::vector<float> altitudes_m;
};

// Bilinear, with no regard to height.
std::vector<float> interpolate(const Samples& samples, const Land& land);

// Interpolates the values as they would be at sea level, and takes each to its pixel's height. The
// change with height is fitted to the samples.
std::vector<float> downscale_by_lapse(Samples samples, const Land& land);

// Joint bilateral upsampling: each pixel is a mean of the samples around it, in which those that
// are nearest to its own height count most. It never leaves the samples' range.
std::vector<float> downscale_by_height(const Samples& samples, const Land& land);

}  // namespace almanac::cartography
