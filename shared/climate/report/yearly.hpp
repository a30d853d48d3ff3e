// What a usual year brings to each part of a world's map, from a limited amount of simulation.
#pragma once

#include "shared/cartography/downscale.hpp"

namespace almanac::climate {

struct YearlyMap {
  cartography::Samples samples;
  int years = 0;  // that it is the mean of
};

// The timeline is natural. Both leave out its first year, which begins with no snow anywhere, and
// take at most `most_years` after it.

// In millimetres of water, estimated from moments that are spread evenly over the years.
YearlyMap yearly_precipitation(const sky::Timeline& timeline, int most_years);

// The share of days on which at least kSnowCoverCm lies at noon.
YearlyMap share_of_snow_days(const sky::Timeline& timeline, int most_years);

}  // namespace almanac::climate
