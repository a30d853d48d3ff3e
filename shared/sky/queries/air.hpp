// The air's pressure, moisture and gusts. They follow from the weather, and never jump.
#pragma once

#include "shared/sky/timeline/recent_weather.hpp"

namespace almanac::sky {

struct Air {
  double pressure_hpa = 0;
  double humidity = 0;
  double dew_point_c = 0;
  double cloud_base_m = 0;
  double gust_mps = 0;

  bool operator==(const Air&) const = default;
};

// What follows from the climate and the recent weather alone.
struct AirMass {
  double humidity = 0;
  double gust_factor = 1;
  double drop_hpa = 0;
};

// `recent` must look back at least blend_minutes.
AirMass air_mass_of(const Timeline& timeline, const Zone& zone, const RecentWeather& recent);

// The pressure foretells this much natural weather.
GameDuration pressure_lead(const WeatherRules& rules);

// Adds up the natural weather that the pressure foretells.
class ComingWeather {
 public:
  ComingWeather(const WeatherRules& rules, GameTime time);

  Interval span() const { return span_; }

  // Whatever lies outside the span is left out.
  void add(const Spell& piece);
  double pressure_hpa() const;

 private:
  Interval span_;
  std::int64_t sum_ = 0;  // of millionths of a hectopascal times milliseconds
};

// The pressure that it gives, before the air mass and any cyclone lower that. `known` spares a
// walk.
double pressure_ahead_hpa(const Timeline& timeline, const Zone& zone, GameTime time,
                          const std::optional<ComingWeather>& known = {});

// Sets the dew point and the cloud base from the humidity.
void set_dew_point(Air& air, double temperature_c);

}  // namespace almanac::sky
