// The colours to draw the sky in. They follow the sun and the eased weather, so they never jump.
#pragma once

#include "shared/sky/queries/eased.hpp"
#include "shared/sky/time/sun.hpp"

namespace almanac::sky {

struct SkyColours {
  Colour zenith;
  Colour horizon;
  Colour fog;

  bool operator==(const SkyColours&) const = default;
};

// In sRGB, to three decimals.
SkyColours sky_colours(const Sun& sun, const Eased& eased);

}  // namespace almanac::sky
