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

// From 0 at the start of the zone's spring to 4 at the end of its winter. Trees are bare when a
// spring begins only if a winter has gone before it.
double place_in_year(const sky::Sky& sky) {
  constexpr double kInLeaf = 0.45;
  const auto& seasons = sky.calendar().seasons();
  const auto before =
      seasons[(raw(sky.local_season_index) + seasons.size() - 1) % seasons.size()].like;
  const sky::Season like = sky.local_season().like;
  const bool is_in_leaf = like == sky::Season::kSpring && before != sky::Season::kWinter;
  return static_cast<int>(like) +
         std::lerp(is_in_leaf ? kInLeaf : 0, 1.0,
                   sky.calendar().season_span(sky.date.time).share_at(sky.date.time));
}

Daylight daylight_of(const sky::Sky& sky) {
  using sky::MoonPhase;
  const double elevation = sky.sun.elevation_deg;
  const double night = ease(0, -10, elevation);
  double moonlight = 0;
  for (const sky::Moon& moon : sky.calendar().moons()) {
    const MoonPhase phase = moon.phase_at(sky.date.time);
    const bool is_gibbous =
        phase == MoonPhase::kWaxingGibbous || phase == MoonPhase::kWaningGibbous;
    moonlight = std::max(moonlight, phase == MoonPhase::kFull ? 1 : is_gibbous ? 0.7 : 0);
  }
  const double reach =
      std::min(2.4, 0.8 / std::tan(std::max(elevation, 1.0) * std::numbers::pi / 180));
  const double year = place_in_year(sky);
  return {.ambient = ambient_at(elevation),
          .night = night,
          .moon = night * moonlight,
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
