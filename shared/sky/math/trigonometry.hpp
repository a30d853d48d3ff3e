// Cosines from a table, so that no stored result depends on libm.
#pragma once

#include <cstdint>

#include "shared/base/types/micro.hpp"

namespace almanac::sky {

// cos(2 pi minute / 1440), for a minute that is not negative.
Micro day_cosine(std::int64_t minute);

// A unit vector on the map.
struct Heading {
  Micro east;
  Micro south;
};

// Toward a bearing of 0 or more, clockwise from north. It is rounded down to a quarter of a degree.
Heading heading_toward(Micro degrees);

}  // namespace almanac::sky
