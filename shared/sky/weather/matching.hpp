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

// A quarter of an hour, with what all places share in it.
struct Quarter {
  Quarter(const SeasonSpan& in_force, std::int64_t from_day_0)
      : number(from_day_0), season(in_force), middle(season, start() + kQuarter / 2) {}

  GameTime start() const { return kFirstMoment + number * kQuarter; }

  std::int64_t number;
  const SeasonSpan& season;
  HeatPhase middle;
};

// Whether the temperature can turn this kind into another.
inline bool can_be_matched(const Zone& zone, KindNumber picked) {
  const Traits& traits = zone.kinds->of(picked).traits();
  return zone.weather->match_temperature && (traits.melts || traits.freezes);
}

// The temperature that decides between rain and snow in a quarter of an hour, under fronts and
// without them. It is the coldest that the sky can show then, so that rain never falls in a frost.
Micro matching_celsius(const FrontPlace& place, const Quarter& quarter, KindNumber picked,
                       Fronts::Reader& fields);
Micro matching_celsius(const Zone& zone, const ZoneSeason& season, KindNumber picked,
                       std::int64_t quarter);

// Without fronts: how many quarters, from that one on, are sure to match as it does.
std::int64_t quarters_alike(const Zone& zone, const ZoneSeason& season, KindNumber picked,
                            Micro celsius, std::int64_t quarter);

// celsius() is called only for a kind that the temperature can change.
template <class Celsius>
MatchedWeather match_temperature(const Zone& zone, const SeasonClimate& climate,
                                 MatchedWeather picked, Celsius celsius) {
  const WeatherRules& rules = *zone.weather;
  const Kind& kind = zone.kinds->of(picked.kind);
  if (!can_be_matched(zone, picked.kind)) return picked;
  const Micro degrees = celsius();
  if (kind.traits().melts && degrees > rules.snow_max_c) return {State::kRain, picked.intensity};
  if (!kind.traits().freezes || degrees >= rules.rain_min_c) return picked;
  if (!climate.allows_snow) return {State::kCloudy, picked.intensity};
  const bool is_storm = kind.state() == State::kStorm;
  return {State::kSnow,
          is_storm ? std::max(picked.intensity, rules.heavy_intensity) : picked.intensity};
}

}  // namespace almanac::sky
