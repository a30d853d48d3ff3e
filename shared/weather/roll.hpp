// A zone's natural weather: a pure function of the seed, the zone's id, the period and the rules.
// This is a stored format (docs/roll.md): a change here would rewrite every world's history.
#pragma once

#include <cstdint>
#include <optional>

#include "shared/weather/compiled_sky.hpp"

namespace almanac::sky {

// Counted from day 0, in units of weather.period_hours.
enum class Period : std::int64_t {};

// A roll's result. It applies from `period` until the next period that rolls again.
struct Roll {
  Period period{};
  State state = State::kClear;
  Micro intensity;

  bool operator==(const Roll&) const = default;
};

// A roll's weather in one period, after temperature matching (which may turn rain to snow).
struct MatchedWeather {
  State state = State::kClear;
  Micro intensity;

  bool operator==(const MatchedWeather&) const = default;
};

Period period_at(const Zone& zone, GameTime time);
Interval interval_of(const Zone& zone, Period period);
bool opens_season(const Zone& zone, Period period);

// The roll that holds in a period. Costs a few hashes, whatever the date.
Roll roll_in(const Zone& zone, Period period);

// The same, in one step from the roll that held in the period before.
Roll roll_after(const Zone& zone, const Roll& before, Period period);

// The weights that a fresh roll in `period` picks from, given the state rolled before it.
const Weights& weights_for(const Zone& zone, Period period, State before);

// Where in the total of those weights the roll lands.
Micro point_among(const Zone& zone, Period period, const Weights& weights);

// The temperature used for matching: at the period's middle, without any state's heat_delta.
Micro matching_celsius(const Zone& zone, Period period);

MatchedWeather match_temperature(const Zone& zone, Period period, const Roll& roll);

}  // namespace almanac::sky
