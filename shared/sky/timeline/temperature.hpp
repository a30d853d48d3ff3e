// A zone's temperature, term by term. It never jumps: every change is spread over blend_minutes.
#pragma once

#include "shared/sky/timeline/recent_weather.hpp"
#include "shared/sky/weather/base_heat.hpp"

namespace almanac::sky {

struct Temperature {
  BaseHeat base;
  Micro state_delta;  // the weather's heat_delta, averaged over blend_minutes
  Micro season_fade;  // what is left of the jump at the season's start
  Micro reload_fade;  // and of the jump at the revision's start
  Micro given;        // what it takes to reach a temperature that a script or an operator gave
  Micro heat;         // the sum of the above
  Micro celsius;
  Band band = Band::kMild;
};

constexpr Band band_of(Micro heat, const WeatherRules& rules) {
  if (heat > rules.hot_threshold) return Band::kHot;
  return heat < rules.cold_threshold ? Band::kCold : Band::kMild;
}

// Whether the jump at the start of a season or a revision is still being blended in at `time`, and
// what is left of it.
constexpr bool is_fading(GameTime start, GameTime time, const WeatherRules& rules) {
  return start > kFirstMoment && time - start < blend_time(rules);
}
Micro faded(Micro jump, GameDuration since, const WeatherRules& rules);

Micro state_delta(const RecentWeather& recent, const WeatherRules& rules);

// The temperatures that the weather of the last blend_minutes was given. They replace the natural
// one for their share of that time.
class GivenWarmth {
 public:
  GivenWarmth(const RecentWeather& recent, const WeatherRules& rules);

  bool empty() const { return length_ == 0; }
  void apply(Micro& heat, Micro& celsius, const WeatherRules& rules) const;

 private:
  std::int64_t sum_ = 0;  // of millionths of a degree times milliseconds
  std::int64_t length_ = 0;
  std::int64_t window_;
};

Temperature temperature_at(const Timeline& timeline, const Zone& zone, GameTime time);

// `recent` must look back at least blend_minutes.
Temperature temperature_at(const Timeline& timeline, const Zone& zone, const RecentWeather& recent);

}  // namespace almanac::sky
