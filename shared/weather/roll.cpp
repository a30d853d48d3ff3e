#include "shared/weather/roll.hpp"

#include <algorithm>
#include <cassert>

#include "shared/weather/base_heat.hpp"

namespace almanac::sky {
namespace {

GameDuration period_length(const Zone& zone) { return zone.weather->period_hours * kHour; }

Period previous(Period period) { return Period{raw(period) - 1}; }

const SeasonClimate& climate_in(const Zone& zone, Period period) {
  return zone.climate_at(interval_of(zone, period).start);
}

bool keeps_weather(const Zone& zone, Period period, const SeasonClimate& climate) {
  return !opens_season(zone, period) &&
         zone.dice.fraction(Purpose::kMomentum, raw(period)) < climate.momentum;
}

// Looking back to the latest fresh roll gives weather momentum with no state to save.
Period latest_fresh(const Zone& zone, Period period, const SeasonClimate& climate) {
  while (keeps_weather(zone, period, climate)) period = previous(period);
  return period;
}

Micro point_of(std::uint64_t draw, const Weights& weights) {
  const auto sum = static_cast<std::uint64_t>(total(weights).millionths());
  assert(sum > 0);
  return Micro::from_millionths(static_cast<std::int64_t>(draw % sum));
}

State pick(std::uint64_t draw, const Weights& weights) {
  const Micro point = point_of(draw, weights);
  Micro reached;
  return *std::ranges::find_if(kAll<State>,
                               [&](State state) { return point < (reached += weights[state]); });
}

// The chain's state after the fresh roll in `fresh`. This equals a replay from the season's start,
// but works backward and stops as soon as every earlier state would lead to the same one.
State chain_state(const Zone& zone, Period fresh, const SeasonClimate& climate,
                  const Transitions& rows) {
  Table<State, State> leads_to{kAll<State>};
  for (;; fresh = latest_fresh(zone, previous(fresh), climate)) {
    const auto draw = zone.dice.draw(Purpose::kState, raw(fresh));
    if (opens_season(zone, fresh)) return leads_to[pick(draw, climate.weights)];
    const auto later = leads_to;
    std::optional<State> common;
    bool all_agree = true;
    for (const State before : kAll<State>) {
      const auto& row = rows[before];
      if (!row) continue;
      leads_to[before] = later[pick(draw, *row)];
      all_agree = all_agree && common.value_or(leads_to[before]) == leads_to[before];
      common = leads_to[before];
    }
    if (all_agree && common) return *common;
  }
}

Roll make_roll(const Zone& zone, Period fresh, State state) {
  const auto thousandths = 1 + zone.dice.draw(Purpose::kIntensity, raw(fresh)) % 1000;
  return {.period = fresh,
          .state = state,
          .intensity = Micro::from_millionths(static_cast<std::int64_t>(thousandths * 1000))};
}

}  // namespace

Period period_at(const Zone& zone, GameTime time) {
  return Period{whole(time, period_length(zone))};
}

Interval interval_of(const Zone& zone, Period period) {
  const GameTime start = kFirstMoment + raw(period) * period_length(zone);
  return {start, start + period_length(zone)};
}

bool opens_season(const Zone& zone, Period period) {
  const GameTime start = interval_of(zone, period).start;
  return zone.calendar.season_span(start).start == start;
}

Roll roll_in(const Zone& zone, Period period) {
  const auto& climate = climate_in(zone, period);
  const Period fresh = latest_fresh(zone, period, climate);
  return make_roll(zone, fresh,
                   climate.transitions
                       ? chain_state(zone, fresh, climate, *climate.transitions)
                       : pick(zone.dice.draw(Purpose::kState, raw(fresh)), climate.weights));
}

Roll roll_after(const Zone& zone, const Roll& before, Period period) {
  if (keeps_weather(zone, period, climate_in(zone, period))) return before;
  const auto draw = zone.dice.draw(Purpose::kState, raw(period));
  return make_roll(zone, period, pick(draw, weights_for(zone, period, before.state)));
}

const Weights& weights_for(const Zone& zone, Period period, State before) {
  const auto& climate = climate_in(zone, period);
  if (!climate.transitions || opens_season(zone, period)) return climate.weights;
  const auto& row = (*climate.transitions)[before];
  return row ? *row : climate.weights;
}

Micro point_among(const Zone& zone, Period period, const Weights& weights) {
  return point_of(zone.dice.draw(Purpose::kState, raw(period)), weights);
}

Micro matching_celsius(const Zone& zone, Period period) {
  const GameTime middle = interval_of(zone, period).start + period_length(zone) / 2;
  return to_celsius(base_heat(zone, middle).sum(), *zone.weather);
}

MatchedWeather match_temperature(const Zone& zone, Period period, const Roll& roll) {
  const WeatherRules& rules = *zone.weather;
  const MatchedWeather as_rolled{roll.state, roll.intensity};
  if (!rules.match_temperature) return as_rolled;
  if (traits_of(roll.state).melts && matching_celsius(zone, period) > rules.snow_max_c) {
    return {State::kRain, roll.intensity};
  }
  if (!traits_of(roll.state).freezes || matching_celsius(zone, period) >= rules.rain_min_c)
    return as_rolled;
  if (!climate_in(zone, period).allows_snow) return {State::kCloudy, roll.intensity};
  const bool is_storm = roll.state == State::kStorm;
  return {State::kSnow,
          is_storm ? std::max(roll.intensity, rules.heavy_intensity) : roll.intensity};
}

}  // namespace almanac::sky
