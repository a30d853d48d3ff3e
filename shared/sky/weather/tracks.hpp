// Plots a cyclone's track over a world's map. This is part of a stored format (docs/roll.md).
#pragma once

#include <span>

#include "shared/sky/storms/cyclone.hpp"
#include "shared/sky/weather/compiled_sky.hpp"

namespace almanac::sky {

struct CyclonePlan {
  SharedValue<std::string> name;
  Position start;
  Micro radius;
  std::optional<Micro> eye;
  Micro peak_mps;
  GameDuration life;
  Micro toward_deg;  // 0 or more
  Micro turn_deg;    // toward the pole, over its whole life
  Micro speed_tiles_per_hour;
  Micro growth;                     // the share of its life in which it reaches its peak
  std::span<const ZoneNumber> sea;  // without heights, all else is land; if it is empty, nothing is
};

// Where the rules give no speed. Cyclones are slower than the fronts around them.
inline Micro usual_cyclone_speed(const WeatherRules& weather) {
  return weather.fronts.value_or(FrontRules()).speed_tiles_per_hour.scaled(1, 3);
}

Cyclone plot(const CompiledSky& rules, const CyclonePlan& plan);

}  // namespace almanac::sky
