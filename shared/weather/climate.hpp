// A biome's climate in one season, with the season's multipliers and its own settings applied.
#pragma once

#include <optional>
#include <string>

#include "shared/weather/sky_config.hpp"

namespace almanac::sky {

struct SeasonClimate {
  Weights weights;
  std::optional<Transitions> transitions;  // only the rows of states that can be reached
  Micro momentum;
  HeatCurve heat;
  Micro heat_bias;
  Micro diurnal_amplitude;
  Micro jitter;
  bool allows_snow = false;
};

SeasonClimate resolve_climate(const WeatherRules& weather, const Biome& biome, Season season);

Micro total(const Weights& weights);

// The states that a roll can give, before temperature matching.
Table<State, bool> reachable_states(const SeasonClimate& climate);

// A state that can be reached but has no row, or no weight left in its row.
std::optional<State> dead_end(const SeasonClimate& climate);

}  // namespace almanac::sky
