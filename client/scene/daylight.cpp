#include "client/scene/daylight.hpp"

#include <numbers>

namespace almanac::scene {
namespace {

using art::Colour;
using art::ease;
using art::Vec;

// Clockwise from north.
Vec bearing(double degrees) { return art::heading((degrees - 90) * std::numbers::pi / 180); }

Colour ambient_at(double elevation_deg) {
  constexpr std::array<std::pair<double, Colour>, 6> kRamp{{{-12, {0.3, 0.38, 0.66}},
                                                            {-5, {0.5, 0.46, 0.72}},
                                                            {0, {0.92, 0.66, 0.64}},
                                                            {5, {1.08, 0.83, 0.64}},
                                                            {15, {1.06, 0.97, 0.85}},
                                                            {30, {1.02, 1.01, 0.98}}}};
  Colour colour = kRamp[0].second;
  for (std::size_t i = 1; i < kRamp.size(); ++i) {
    const double share =
        (elevation_deg - kRamp[i - 1].first) / (kRamp[i].first - kRamp[i - 1].first);
    colour = mix(colour, kRamp[i].second, std::clamp(share, 0.0, 1.0));
  }
  return colour;
}

Daylight daylight_of(const sky::Sky& sky) {
  using sky::MoonPhase;
  const double elevation = sky.sun.elevation_deg;
  const double night = ease(0, -10, elevation);
  const bool is_gibbous =
      sky.moon_phase == MoonPhase::kWaxingGibbous || sky.moon_phase == MoonPhase::kWaningGibbous;
  const double reach =
      std::min(2.4, 0.8 / std::tan(std::max(elevation, 1.0) * std::numbers::pi / 180));
  // From 0 at the start of the zone's spring to 4 at the end of its winter.
  const double year = static_cast<int>(sky.local_season) +
                      sky.calendar.season_span(sky.date.time).share_at(sky.date.time);
  return {.ambient = ambient_at(elevation),
          .night = night,
          .moon = night * (sky.moon_phase == MoonPhase::kFull ? 1
                           : is_gibbous                       ? 0.7
                                                              : 0),
          .shadow = bearing(sky.sun.azimuth_deg + 180) * reach,
          .sunshine = ease(-1, 6, elevation),
          .wind = bearing(sky.wind.from_deg + 180) * sky.wind.speed_mps,
          .leaves = ease(0, 0.42, year) * ease(3, 2.55, year),
          .fresh = ease(1.2, 0.55, year) * ease(0, 0.1, year),
          .turned = ease(1.9, 2.4, year) * ease(3.3, 3, year),
          .blossom = ease(0.2, 0.35, year) * ease(0.85, 0.65, year),
          .dormant = std::max(ease(2.5, 3.1, year), ease(0.3, 0, year))};
}

}  // namespace

const Daylight& DaylightFader::update(const sky::Sky& sky, double seconds) {
  shown_ = daylight_of(sky);
  auto* fade = fades_.data();
  for (double* figure : {&shown_.ambient.red, &shown_.ambient.green, &shown_.ambient.blue,
                         &shown_.night, &shown_.moon, &shown_.shadow.x, &shown_.shadow.y,
                         &shown_.sunshine, &shown_.wind.x, &shown_.wind.y, &shown_.leaves,
                         &shown_.fresh, &shown_.turned, &shown_.blossom, &shown_.dormant}) {
    *figure = fade++->follow(*figure, seconds);
  }
  return shown_;
}

}  // namespace almanac::scene
