#include "shared/weather/climate.hpp"

#include <algorithm>
#include <numeric>

namespace almanac::sky {
namespace {

constexpr Weights kAsGiven = by_state(1, 1, 1, 1, 1, 1, 1);

Weights weigh(Weights weights, const Weights& multipliers, bool allows_snow) {
  for (const State state : kAll<State>) weights[state] = weights[state] * multipliers[state];
  if (!allows_snow) weights[State::kSnow] = {};
  return weights;
}

bool has_snow(const std::optional<Weights>& weights) {
  return weights && (*weights)[State::kSnow] > Micro();
}

bool asks_for_snow(const BiomeSeason& own) {
  return has_snow(own.weather_weights) ||
         (own.transitions && std::ranges::any_of(own.transitions->values, has_snow));
}

}  // namespace

SeasonClimate resolve_climate(const WeatherRules& weather, const Biome& biome, Season season) {
  const BiomeSeason& own = biome.seasons[season];
  const Weights& multipliers = weather.season_weight_mult[season];
  const bool allows_snow = biome.snow_capable && (has_snow(multipliers) || asks_for_snow(own));
  SeasonClimate climate{
      .weights = weigh(own.weather_weights.value_or(biome.weather_weights),
                       own.weather_weights ? kAsGiven : multipliers, allows_snow),
      .transitions = own.transitions ? own.transitions : biome.transitions,
      .momentum = own.momentum.value_or(weather.momentum),
      .heat = own.season_heat.value_or(weather.season_heat[season]),
      .heat_bias = biome.heat_bias,
      .diurnal_amplitude = own.diurnal_amplitude.value_or(weather.diurnal_amplitude),
      .jitter = own.jitter.value_or(weather.jitter),
      .allows_snow = allows_snow};
  if (!climate.transitions) return climate;

  Transitions& rows = *climate.transitions;
  for (auto& row : rows.values) {
    if (row) row = weigh(*row, own.transitions ? kAsGiven : multipliers, allows_snow);
  }
  const auto reachable = reachable_states(climate);
  for (const State state : kAll<State>) {
    if (!reachable[state]) rows[state].reset();
  }
  return climate;
}

Micro total(const Weights& weights) {
  return std::accumulate(weights.values.begin(), weights.values.end(), Micro());
}

Table<State, bool> reachable_states(const SeasonClimate& climate) {
  Table<State, bool> reachable;
  const auto reach = [&](const Weights& weights) {
    for (const State state : kAll<State>) reachable[state] |= weights[state] > Micro();
  };
  reach(climate.weights);
  if (!climate.transitions) return reachable;
  for (std::size_t steps = 1; steps < kAll<State>.size(); ++steps) {
    for (const State state : kAll<State>) {
      const auto& row = (*climate.transitions)[state];
      if (reachable[state] && row) reach(*row);
    }
  }
  return reachable;
}

std::optional<State> dead_end(const SeasonClimate& climate) {
  if (!climate.transitions) return std::nullopt;
  const auto reachable = reachable_states(climate);
  for (const State state : kAll<State>) {
    const auto& row = (*climate.transitions)[state];
    if (reachable[state] && (!row || total(*row) == Micro())) return state;
  }
  return std::nullopt;
}

}  // namespace almanac::sky
