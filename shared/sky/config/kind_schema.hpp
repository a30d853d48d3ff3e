// The world file's keys for [weather.kinds], with their ranges.
#pragma once

#include "shared/sky/config/codecs.hpp"
#include "shared/sky/config/form.hpp"

namespace almanac::config {

inline constexpr Fixed kGrowthMult{0, 100};
inline constexpr Fixed kPrecipRate{0, 1000};

// Every other table of weather needs the kinds' ids, so this comes before them.
void describe_kinds(Form& form, sky::WeatherRules& weather);

// The table [weather.effects].
void describe_effects(Form& form, sky::WeatherRules& weather);

// Moves the figures that [weather.kinds] gave a built-in kind to the tables where they belong. Call
// it once those have been read, so that the kind's own table wins.
void settle_built_in_kinds(sky::WeatherRules& weather);

}  // namespace almanac::config
