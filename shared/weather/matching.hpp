// Temperature matching, which turns rain to snow and snow to rain. It is part of both stored
// formats (docs/roll.md and docs/fronts-format.md).
#pragma once

#include "shared/weather/compiled_sky.hpp"

namespace almanac::sky {

struct MatchedWeather {
  KindNumber kind;
  Micro intensity;

  bool operator==(const MatchedWeather&) const = default;
};

// celsius() is called only for a kind that the temperature can change.
template <class Celsius>
MatchedWeather match_temperature(const Zone& zone, const SeasonClimate& climate,
                                 MatchedWeather picked, Celsius celsius) {
  const WeatherRules& rules = *zone.weather;
  const Kind& kind = zone.kinds->of(picked.kind);
  if (!rules.match_temperature || !(kind.traits().melts || kind.traits().freezes)) return picked;
  const Micro degrees = celsius();
  if (kind.traits().melts && degrees > rules.snow_max_c) return {State::kRain, picked.intensity};
  if (!kind.traits().freezes || degrees >= rules.rain_min_c) return picked;
  if (!climate.allows_snow) return {State::kCloudy, picked.intensity};
  const bool is_storm = kind.state() == State::kStorm;
  return {State::kSnow,
          is_storm ? std::max(picked.intensity, rules.heavy_intensity) : picked.intensity};
}

}  // namespace almanac::sky
