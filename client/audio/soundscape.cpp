#include "client/audio/soundscape.hpp"

#include "client/audio/revel.hpp"
#include "client/audio/signal.hpp"

namespace almanac::audio {
namespace {

// Each of these is as loud as its sound gets.
constexpr double kThickestParticles = 3;
constexpr double kHeaviestMmPerHour = 6;
constexpr double kStrongestWindMps = 22;
constexpr double kDeepestSnowCm = 10;

double share_of(double value, double most) { return std::clamp(value / most, 0.0, 1.0); }

// The chorus begins before sunrise, and thins out as the sun climbs.
double dawn_chorus(const sky::Sky& sky) {
  if (sky.sun.elevation_deg_per_hour <= 0 || sky.freezing ||
      sky.local_season().like == sky::Season::kWinter)
    return 0;
  const double elevation = sky.sun.elevation_deg;
  return ramp(-12, -5, elevation) * ramp(15, 4, elevation) * ramp(0, 4, sky.temperature_c);
}

double night_chorus(const sky::Sky& sky) {
  return ramp(-2, -9, sky.sun.elevation_deg) * ramp(12, 18, sky.temperature_c);
}

}  // namespace

Levels levels_of(const sky::Sky& sky, const client::Surroundings& around) {
  const sky::Traits& traits = sky.weather.traits();
  const double fall = 0.75 * share_of(sky.particles, kThickestParticles) +
                      0.25 * share_of(sky.precip_mm_per_hour, kHeaviestMmPerHour);
  // Whatever falls patters if it is wet, is silent if it settles as snow does, and else is dust.
  const bool patters = traits.wets_ground || (traits.precipitates && !traits.lies);
  const bool settles = traits.lies && !patters;
  const double calm = ramp(0.1, 0, fall) * ramp(14, 7, sky.wind.speed_mps);
  const Music music = music_around(around);
  return {.rain = patters ? fall : 0,
          .wind = share_of(sky.wind.speed_mps, kStrongestWindMps),
          .wind_pan = std::sin(sky.wind.from_deg * std::numbers::pi / 180),
          .dust = patters || settles ? 0 : fall,
          .birds = calm * dawn_chorus(sky),
          .insects = calm * night_chorus(sky),
          .warmth = ramp(10, 32, sky.temperature_c),
          .hush = std::max(settles ? ramp(0, 0.4, fall) : 0,
                           0.8 * share_of(sky.snow_depth_cm, kDeepestSnowCm)),
          .shelter = around.self.sheltered ? 1.0 : 0.0,
          .music = music.level,
          .music_pan = music.pan,
          .tune = music.tune};
}

}  // namespace almanac::audio
