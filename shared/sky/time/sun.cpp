#include "shared/sky/time/sun.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "shared/sky/math/elementary.hpp"

namespace almanac::sky {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kDegree = kTurn / 360;
constexpr double kAxialTilt = 23.44 * kDegree;
constexpr double kDarkest = 0.15;

struct Stop {
  double elevation_deg;
  double value;
};

constexpr std::array kDaylight{Stop{-12, kDarkest}, Stop{-6, 0.25}, Stop{0, 1}};

// Night blue, red at the horizon, orange, white.
constexpr std::array kRed{Stop{-12, 0.25}, Stop{0, 1}};
constexpr std::array kGreen{Stop{-12, 0.3}, Stop{0, 0.35}, Stop{10, 0.7}, Stop{30, 1}};
constexpr std::array kBlue{Stop{-12, 0.6}, Stop{0, 0.2}, Stop{10, 0.35}, Stop{30, 1}};

double along(std::span<const Stop> stops, const Sun& sun) {
  if (sun.elevation_deg <= stops.front().elevation_deg) return stops.front().value;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const Stop& low = stops[i - 1];
    const Stop& high = stops[i];
    if (sun.elevation_deg >= high.elevation_deg) continue;
    return std::lerp(
        low.value, high.value,
        (sun.elevation_deg - low.elevation_deg) / (high.elevation_deg - low.elevation_deg));
  }
  return stops.back().value;
}

double fraction(GameTime time, GameDuration cycle) {
  return static_cast<double>(into(time, cycle).count()) / static_cast<double>(cycle.count());
}

}  // namespace

Sun sun_at(GameTime time, const Calendar& calendar, double latitude_deg) {
  const double tilt = calendar.is_southern() ? -kAxialTilt : kAxialTilt;
  const auto declination =
      sine_and_cosine(tilt * cosine(kTurn * calendar.years_from_midsummer(time)));
  const auto hour_angle = sine_and_cosine(kTurn * (fraction(time, kDay) - 0.5));
  const auto latitude = sine_and_cosine(latitude_deg * kDegree);

  const double toward_meridian = declination.cosine * hour_angle.cosine;
  const double up = latitude.sine * declination.sine + latitude.cosine * toward_meridian;
  const double north = latitude.cosine * declination.sine - latitude.sine * toward_meridian;
  const double east = -declination.cosine * hour_angle.sine;
  constexpr double kDegPerHour = 15;
  const double level = std::max(east * east + north * north, 1e-12);
  const double azimuth_deg = arc_tangent(east, north) / kDegree + 360;
  return {
      .elevation_deg = arc_sine(std::clamp(up, -1.0, 1.0)) / kDegree,
      .azimuth_deg = azimuth_deg < 360 ? azimuth_deg : azimuth_deg - 360,
      .elevation_deg_per_hour = kDegPerHour * latitude.cosine * east / std::sqrt(level),
      .azimuth_deg_per_hour = kDegPerHour * (latitude.sine - latitude.cosine * up * north / level)};
}

DayPhase day_phase(const Sun& sun) {
  if (sun.elevation_deg >= 0) return DayPhase::kDay;
  if (sun.elevation_deg >= -6) return DayPhase::kCivilTwilight;
  if (sun.elevation_deg >= -12) return DayPhase::kNauticalTwilight;
  return sun.elevation_deg >= -18 ? DayPhase::kAstronomicalTwilight : DayPhase::kNight;
}

PartOfDay part_of_day(const Sun& sun, GameTime time) {
  const auto phase = day_phase(sun);
  if (phase == DayPhase::kDay) return PartOfDay::kDay;
  if (phase > DayPhase::kNauticalTwilight) return PartOfDay::kNight;
  return into(time, kDay) < kDay / 2 ? PartOfDay::kDawn : PartOfDay::kDusk;
}

double ambient_light(const Sun& sun, double weather_light) {
  return std::clamp(along(kDaylight, sun) * weather_light, kDarkest, 1.0);
}

Colour sun_colour(const Sun& sun) {
  return {.red = along(kRed, sun), .green = along(kGreen, sun), .blue = along(kBlue, sun)};
}

}  // namespace almanac::sky
