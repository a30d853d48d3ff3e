// Temperature matching, which turns rain to snow and snow to rain. It is part of both stored
// formats (docs/roll.md).
#pragma once

#include "shared/sky/weather/base_heat.hpp"

namespace almanac::sky {

// A cell under fronts, between two knots of its jitter.
struct FrontPlace {
  const Zone& zone;
  Cell cell;
  const ClimateMix& mix;
  Jitter jitter;
};

// The temperature that decides between rain and snow in a quarter of an hour, under fronts and
// without them. It is the coldest that the sky can show then, so that rain never falls in a frost.
Micro matching_celsius(const FrontPlace& place, const SeasonSpan& season, KindNumber picked,
                       std::int64_t quarter, Fronts::Reader& fields);
Micro matching_celsius(const Zone& zone, const ZoneSeason& season, KindNumber picked,
                       std::int64_t quarter);

// Under fronts, that follows from the base heat in the middle of the quarter and the kind's own
// chill alone, unless some cold may linger: from a kind that is colder than snow, or the season
// before.
bool may_cold_linger(const CompiledSky& rules, const SeasonSpan& season, std::int64_t quarter);
Micro chill_of(const Kind& kind, const WeatherRules& rules);

constexpr GameTime middle_of(std::int64_t quarter) {
  return kFirstMoment + quarter * kQuarter + kQuarter / 2;
}

// Without fronts: how many quarters, from that one on, are sure to match as it does.
std::int64_t quarters_alike(const Zone& zone, const ZoneSeason& season, KindNumber picked,
                            Micro celsius, std::int64_t quarter);

// Whether rain that freezes falls as snow. Seasons with no snow are written for the lowlands, so
// that rule does not hold where height or the map makes a place colder.
bool allows_snow(const Zone& zone, const SeasonClimate& climate);

inline MatchedWeather match_temperature(const CompiledSky& sky, bool may_snow,
                                        MatchedWeather picked, Micro degrees) {
  if (!sky.can_be_matched(picked.kind)) return picked;
  const WeatherRules& rules = sky.weather();
  const Kind& kind = sky.kinds().of(picked.kind);
  if (kind.traits().melts && degrees > rules.snow_max_c) return {State::kRain, picked.intensity};
  if (!kind.traits().freezes || degrees >= rules.rain_min_c) return picked;
  if (!may_snow) return {State::kCloudy, picked.intensity};
  const bool is_storm = kind.state() == State::kStorm;
  return {State::kSnow,
          is_storm ? std::max(picked.intensity, rules.heavy_intensity) : picked.intensity};
}

}  // namespace almanac::sky
