#include "shared/sky/explain.hpp"

namespace almanac::sky {
namespace {

WeightSource source_of(const Biome& biome, const WeatherRules& rules, Season season,
                       std::optional<State> stepped_from) {
  const auto row_of = [&](const std::optional<Transitions>& rows) {
    return rows && stepped_from ? (*rows)[*stepped_from] : std::nullopt;
  };
  const BiomeSeason& own = biome.seasons[season];
  if (const auto final = stepped_from ? row_of(own.transitions) : own.weather_weights) {
    return {.given = *final};
  }
  return {.given = row_of(biome.transitions).value_or(biome.weather_weights),
          .multipliers = rules.season_weight_mult[season]};
}

}  // namespace

Explanation explain(const Timeline& timeline, const Zone& zone, GameTime time) {
  const Revision& revision = timeline.revisions[timeline.revision_index(time)];
  const SeasonClimate& climate = zone.climate_at(time);
  const Period period = period_at(zone, time);
  const Roll roll = roll_in(zone, period);
  std::optional<State> stepped_from;
  if (climate.transitions && !opens_season(zone, roll.period)) {
    stepped_from = roll_in(zone, Period{raw(roll.period) - 1}).state;
  }
  const Weights& weights = weights_for(zone, roll.period, stepped_from.value_or(roll.state));
  return {.revision = revision,
          .period = period,
          .opens_season = opens_season(zone, period),
          .momentum = climate.momentum,
          .momentum_draw = zone.dice.fraction(Purpose::kMomentum, raw(period)),
          .roll = roll,
          .stepped_from = stepped_from,
          .source = source_of(revision.compiled_sky->biome_of(zone), *zone.weather,
                              zone.season_at(time), stepped_from),
          .weights = weights,
          .point = point_among(zone, roll.period, weights),
          .matching_celsius = matching_celsius(zone, period),
          .allows_snow = climate.allows_snow,
          .fall = match_temperature(zone, period, roll),
          .overrides = timeline.overrides.stack(zone.id, time),
          .temperature = temperature_at(timeline, zone, time)};
}

}  // namespace almanac::sky
