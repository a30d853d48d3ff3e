// Cloud cover, and the figures that an engine draws, blended so that they never jump.
#pragma once

#include "shared/sky/queries/outlook.hpp"

namespace almanac::sky {

struct Trend {
  double value = 0;
  double per_hour = 0;  // of game time

  bool operator==(const Trend&) const = default;
};

// Each is its mean over the last blend_minutes, so it runs in a straight line for a while.
struct Eased {
  Trend visibility_m;
  Trend weather_light;
  Trend particles;
  Trend cloud_cover;
  GameDuration holds_for{0};  // how much longer the rates hold; 0 if they are all 0
  bool settles = true;  // whether they are all 0 after that, unless the weather changes; not sent

  // Moves each figure along its line, and no further than its end.
  void advance(GameDuration length);

  bool operator==(const Eased&) const = default;
};

inline constexpr std::array kTrends{&Eased::visibility_m, &Eased::weather_light, &Eased::particles,
                                    &Eased::cloud_cover};

// From 0 to 1, for weather by itself.
double cloud_cover_of(const Kind& kind, Micro intensity);

// The cover if the natural weather, one lead later, is rain or snow.
GameDuration cloud_lead(const WeatherRules& rules);
double cloud_cover_before_rain(const Weather& weather);

struct Clouded {
  double cloud_cover = 0;  // which also rises before natural rain or snow
  Eased eased;
};

// The outlook must look back at least blend_minutes.
Clouded ease(const Timeline& timeline, const Zone& zone, const Outlook& outlook);

}  // namespace almanac::sky
