#include "shared/sky/weather/climate.hpp"

#include <algorithm>
#include <bitset>

namespace almanac::sky {
namespace {

Odds weigh(const Weights& given, const Multipliers& multipliers, bool allows_snow) {
  Weights weights;
  for (const auto& [kind, weight] : given.entries()) {
    if (allows_snow || kind != State::kSnow) weights.set(kind, weight * multipliers[kind]);
  }
  return Odds(weights);
}

bool asks_for_snow(const BiomeSeason& own) {
  const auto has_snow = [](const Weights& weights) { return weights[State::kSnow] > Micro(); };
  return (own.weather_weights && has_snow(*own.weather_weights)) ||
         (own.transitions &&
          std::ranges::any_of(*own.transitions, has_snow, &Transitions::value_type::second));
}

void add_rows(SeasonClimate& climate, const Transitions& given, const Multipliers& multipliers) {
  climate.has_transitions = true;
  std::bitset<kMaxKinds> is_reached;
  const auto reach = [&](const Odds& odds) {
    for (const KindNumber kind : odds.kinds()) {
      if (!is_reached[kind.index()]) climate.chained.push_back(kind);
      is_reached[kind.index()] = true;
    }
  };
  reach(climate.weights);
  for (std::size_t done = 0; done < climate.chained.size(); ++done) {
    const KindNumber kind = climate.chained[done];
    climate.rows.resize(std::max(climate.rows.size(), kind.index() + 1));
    if (const auto row = given.find(kind); row != given.end())
      reach(climate.rows[kind.index()] = weigh(row->second, multipliers, climate.allows_snow));
  }
  std::ranges::sort(climate.chained);
}

// The more of a climate's weather is wet or foggy, the damper is the rest.
Micro usual_humidity(const Odds& weights, const Kinds& kinds) {
  Micro wet;
  Micro all;
  for (const KindNumber number : weights.kinds()) {
    const Kind& kind = kinds.of(number);
    all += weights[number];
    if (kind.traits().precipitates || kind.state() == State::kFog) wet += weights[number];
  }
  const Micro rise =
      Micro(1.1).scaled(wet.millionths(), std::max<std::int64_t>(all.millionths(), 1));
  return std::min(Micro(0.25) + rise, Micro(0.8));
}

}  // namespace

bool SeasonClimate::can_roll(KindNumber kind) const {
  return std::ranges::binary_search(has_transitions ? chained : weights.kinds(), kind);
}

std::optional<KindNumber> SeasonClimate::dead_end() const {
  const auto stuck =
      std::ranges::find_if(chained, [&](KindNumber kind) { return rows[kind.index()].empty(); });
  return stuck == chained.end() ? std::nullopt : std::optional(*stuck);
}

SeasonClimate resolve_climate(const WeatherRules& weather, const Kinds& kinds, const Biome& biome,
                              SeasonIndex season) {
  const Multipliers as_given;
  const BiomeSeason& own = biome.seasons[season];
  const Multipliers& multipliers = weather.season_weight_mult[season];
  const bool allows_snow =
      biome.snow_capable && (multipliers[State::kSnow] > Micro() || asks_for_snow(own));
  SeasonClimate climate{
      .weights = own.weather_weights ? weigh(*own.weather_weights, as_given, allows_snow)
                                     : weigh(biome.weather_weights, multipliers, allows_snow),
      .momentum = own.momentum.value_or(weather.momentum),
      .heat = own.season_heat.value_or(weather.season_heat[season]),
      .heat_bias = biome.heat_bias,
      .diurnal_amplitude = own.diurnal_amplitude.value_or(weather.diurnal_amplitude),
      .jitter = own.jitter.value_or(weather.jitter),
      .year_swing =
          weather.year_swing_c.scaled(Micro::kPerUnit, weather.degrees_per_heat.millionths()),
      .precip_mult = own.precip_mult.value_or(biome.precip_mult),
      .allows_snow = allows_snow};
  climate.humidity =
      own.humidity.value_or(biome.humidity.value_or(usual_humidity(climate.weights, kinds)));
  const Micro rain = climate.weights[State::kRain];
  const Micro snow = climate.weights[State::kSnow];
  if (rain + snow > Micro()) climate.falls_from_cloud = snow > rain ? State::kSnow : State::kRain;
  if (weather.fronts) {
    climate.allows_snow = biome.snow_capable;
    if (!climate.weights.empty()) climate.tiers = Tiers(climate.weights, kinds);
  } else if (own.transitions) {
    add_rows(climate, *own.transitions, as_given);
  } else if (biome.transitions) {
    add_rows(climate, *biome.transitions, multipliers);
  }
  return climate;
}

}  // namespace almanac::sky
