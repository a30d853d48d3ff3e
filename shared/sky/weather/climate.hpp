// A biome's climate in one season, with the season's multipliers and its own settings applied.
#pragma once

#include <optional>
#include <vector>

#include "shared/sky/weather/tiers.hpp"

namespace almanac::sky {

struct SeasonClimate {
  Odds weights;
  bool has_transitions = false;
  std::vector<KindNumber> chained;  // with transitions, the kinds that can be reached
  std::vector<Odds> rows;           // and their rows, by KindNumber::index()
  Tiers tiers;                      // only under fronts, which have no transitions or momentum
  Micro momentum;
  HeatCurve heat;
  Micro heat_bias;
  Micro diurnal_amplitude;
  Micro jitter;
  Micro year_swing;  // in heat
  Micro precip_mult;
  Micro humidity;            // in dry weather
  bool allows_snow = false;  // whether rain that freezes falls as snow, or leaves only cloud
  std::optional<State> falls_from_cloud;  // where the ground is wet: the likelier of rain and snow

  // Whether a roll can give the kind, before temperature matching.
  bool can_roll(KindNumber kind) const;

  // A kind that can be reached but has no row, or no weight left in its row.
  std::optional<KindNumber> dead_end() const;
};

SeasonClimate resolve_climate(const WeatherRules& weather, const Kinds& kinds, const Biome& biome,
                              SeasonIndex season);

}  // namespace almanac::sky
