#include "shared/sky/queries/explain.hpp"

#include "shared/sky/timeline/natural_weather.hpp"

namespace almanac::sky {
namespace {

Explanation explain_front(const Timeline& timeline, const Zone& zone, GameTime time) {
  const ZoneSeason season = zone.season_at(time);
  const SeasonClimate& climate = *season.climate;
  const std::int64_t quarter = whole(time, kQuarter);
  NaturalWeather natural(zone, timeline.cache.get());
  const FrontPlace place = natural.place_at(time);
  const simd::Layers sums = natural.fields().weather.at(place.cell, quarter);
  const MatchedWeather picked = climate.tiers.pick(sums).under(*zone.weather);
  FrontPick pick{
      NoiseField::rank_of(sums[0]), climate.tiers.tier_at(sums), {}, picked.kind, picked.intensity};
  if (climate.tiers.all().at(pick.tier).members.kinds().size() > 1)
    pick.second_rank = NoiseField::rank_of(sums[1]);
  const Micro celsius =
      matching_celsius(place, zone.calendar->season_at(time), pick.kind, quarter, natural.fields());
  const MatchedWeather moved =
      at_fringe(fringe_of(zone.microclimate.wet), *zone.kinds, climate, picked);
  return {.roll = {.kind = pick.kind, .intensity = pick.intensity},
          .source = weight_source(zone.compiled_sky->biome_of(zone), *zone.weather, season.index),
          .weights = climate.weights,
          .front = pick,
          .tiers = climate.tiers.all(),
          .at_fringe = moved,
          .matching_celsius = celsius,
          .allows_snow = climate.allows_snow,
          .fall = match_temperature(*zone.compiled_sky, climate.allows_snow, moved, celsius)};
}

Explanation explain_roll(const Zone& zone, GameTime time) {
  const SeasonRolls rolls(zone, time);
  const SeasonClimate& climate = *rolls.season().climate;
  const Period period = period_at(zone, time);
  const Roll roll = rolls.roll_in(period);
  std::optional<KindNumber> stepped_from;
  if (climate.has_transitions && roll.period != rolls.first()) {
    stepped_from = rolls.roll_in(Period{raw(roll.period) - 1}).kind;
  }
  const Odds& weights = rolls.odds_for(roll.period, stepped_from.value_or(roll.kind));
  return {
      .period = period,
      .opens_season = period == rolls.first(),
      .momentum = climate.momentum,
      .momentum_draw = zone.hash.fraction(Purpose::kMomentum, raw(period)),
      .roll = roll,
      .stepped_from = stepped_from,
      .source = weight_source(zone.compiled_sky->biome_of(zone), *zone.weather,
                              rolls.season().index, stepped_from),
      .weights = weights,
      .point = weights.point_of(rolls.draw_in(roll.period)),
      .at_fringe = at_fringe(fringe_of(zone.microclimate.wet), *zone.kinds, climate,
                             {roll.kind, roll.intensity}),
      .matching_celsius = matching_celsius(zone, rolls.season(), roll.kind, whole(time, kQuarter)),
      .allows_snow = allows_snow(zone, climate),
      .fall = rolls.run_from(time, roll).weather};
}

}  // namespace

WeightSource weight_source(const Biome& biome, const WeatherRules& rules, SeasonIndex season,
                           std::optional<KindNumber> stepped_from) {
  const BiomeSeason& own = biome.seasons[season];
  if (stepped_from && own.transitions) return {.given = own.transitions->at(*stepped_from)};
  if (!stepped_from && own.weather_weights) return {.given = *own.weather_weights};
  return {.given = stepped_from ? biome.transitions->at(*stepped_from) : biome.weather_weights,
          .multipliers = rules.season_weight_mult[season]};
}

Explanation explain(const Timeline& timeline, const Zone& zone, GameTime time) {
  Explanation steps =
      zone.fronts != nullptr ? explain_front(timeline, zone, time) : explain_roll(zone, time);
  steps.revision = timeline.revisions[timeline.revision_index(time)];
  steps.rainfall = zone.compiled_sky->relief().rainfall_at(zone.cell().centre());
  steps.storm = NaturalWeather(zone, timeline.cache.get()).from(time).weather.storm;
  steps.event = zone.event_weather->at(zone.number, time);
  steps.overrides = timeline.overrides.stack(zone.id, zone.cell().centre(), time);
  steps.temperature = temperature_at(timeline, zone, time);
  return steps;
}

}  // namespace almanac::sky
