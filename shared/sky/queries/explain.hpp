// Why a zone has the sky that it has: each step from the weights to the temperature.
#pragma once

#include <optional>
#include <vector>

#include "shared/sky/timeline/temperature.hpp"
#include "shared/sky/weather/roll.hpp"

namespace almanac::sky {

// The figures that the season's weights, or a row of its transitions, were made from.
struct WeightSource {
  Weights given;
  Multipliers multipliers;  // all 1 where the season's own table gave final weights
};

// With `stepped_from`, of that kind's row.
WeightSource weight_source(const Biome& biome, const WeatherRules& rules, SeasonIndex season,
                           std::optional<KindNumber> stepped_from = {});

// What the fields give a cell in one quarter of an hour, before temperature matching.
struct FrontPick {
  Micro rank;
  std::size_t tier = 0;
  std::optional<Micro> second_rank;  // set if the tier has several kinds to choose from
  KindNumber kind;
  Micro intensity;
};

// It points into the revision's rules, which it keeps alive.
struct Explanation {
  Revision revision;

  // Momentum: unless this equals roll.period, the period kept the previous period's weather.
  Period period{};
  bool opens_season = false;
  Micro momentum;
  Micro momentum_draw;

  Roll roll;
  std::optional<KindNumber> stepped_from;  // set when the roll was a step of the Markov chain
  WeightSource source;
  Odds weights;
  Micro point;  // where the roll landed, from 0 up to the weights' total

  // Under fronts, this stands in place of the momentum and the roll, and `weights` are the tiers'.
  std::optional<FrontPick> front;
  std::array<Tier, kTierCount> tiers;

  Rainfall rainfall;
  MatchedWeather at_fringe;

  Micro matching_celsius;
  bool allows_snow = false;
  MatchedWeather fall;

  SharedValue<std::string> storm;  // the natural cyclone that hides the roll, unless an event does
  EventWeather::Reading event;
  std::vector<Override> overrides;  // the winner first
  Temperature temperature;
};

// `zone` is from the rules in force at `time`.
Explanation explain(const Timeline& timeline, const Zone& zone, GameTime time);

}  // namespace almanac::sky
