// A zone's temperature, term by term. It never steps: every change is spread over blend_minutes.
#pragma once

#include "shared/sky/base_heat.hpp"
#include "shared/sky/recent.hpp"

namespace almanac::sky {

struct Temperature {
  BaseHeat base;
  Micro state_delta;  // its mean over the blend
  Micro season_fade;  // what is left of the jump at the season's start
  Micro reload_fade;  // and of the jump at the revision's start
  Micro heat;         // the sum of the above
  Micro celsius;
  Band band = Band::kMild;
};

Temperature temperature_at(const Timeline& timeline, const Zone& zone, GameTime time);

// `recent` looks back at least as far as the blend.
Temperature temperature_at(const Timeline& timeline, const Zone& zone, const Recent& recent);

}  // namespace almanac::sky
