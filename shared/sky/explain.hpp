// Why a zone has the sky that it has: each step from the weights to the temperature.
#pragma once

#include <optional>
#include <vector>

#include "shared/weather/roll.hpp"
#include "shared/weather/temperature.hpp"

namespace almanac::sky {

// The figures that the season's weights, or a row of its transitions, were made from.
struct WeightSource {
  Weights given;
  std::optional<Weights> multipliers;  // none where the season's own table gave final weights
};

struct Explanation {
  Revision revision;

  // Momentum: unless this equals roll.period, the period kept the previous period's weather.
  Period period{};
  bool opens_season = false;
  Micro momentum;
  Micro momentum_draw;

  Roll roll;
  std::optional<State> stepped_from;  // set when the roll was a step of the Markov chain
  WeightSource source;
  Weights weights;
  Micro point;  // where the roll landed, from 0 up to the weights' total

  Micro matching_celsius;
  bool allows_snow = false;
  MatchedWeather fall;

  std::vector<Override> overrides;  // the winner first
  Temperature temperature;
};

// `zone` is from the rules in force at `time`.
Explanation explain(const Timeline& timeline, const Zone& zone, GameTime time);

}  // namespace almanac::sky
