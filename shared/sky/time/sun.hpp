// The sun's position, the day's phases and their light.
#pragma once

#include "shared/base/types/enums.hpp"
#include "shared/sky/time/calendar.hpp"
#include "shared/sky/time/time.hpp"

namespace almanac::sky {

enum class DayPhase { kDay, kCivilTwilight, kNauticalTwilight, kAstronomicalTwilight, kNight };
constexpr std::string_view noun_for(DayPhase) { return "day phase"; }
enum class PartOfDay { kDawn, kDay, kDusk, kNight };
constexpr std::string_view noun_for(PartOfDay) { return "part of the day"; }

struct Sun {
  double elevation_deg = 0;  // above the horizon
  double azimuth_deg = 0;    // clockwise from north, 0 up to 360
  double elevation_deg_per_hour = 0;
  double azimuth_deg_per_hour = 0;

  bool operator==(const Sun&) const = default;
};

// Each from 0 to 1.
struct Colour {
  double red = 0;
  double green = 0;
  double blue = 0;

  bool operator==(const Colour&) const = default;
};

Sun sun_at(GameTime time, const Calendar& calendar, double latitude_deg);

DayPhase day_phase(const Sun& sun);

// Dawn and dusk are civil and nautical twilight, before and after noon.
PartOfDay part_of_day(const Sun& sun, GameTime time);

// From 0.15 to 1.
double ambient_light(const Sun& sun, double weather_light);

Colour sun_colour(const Sun& sun);

}  // namespace almanac::sky
