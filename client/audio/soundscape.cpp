#include "client/audio/soundscape.hpp"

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

constexpr double kMusicReachTiles = 40;
constexpr double kHalfAsLoudTiles = 12;

// The band plays softly while the guests arrive and leave.
constexpr sky::Table<play::RevelPhase, double> kLevelInPhase{{0.5, 1, 0.5}};

// FNV-1a, so that a title is the same tune on every machine.
std::uint32_t seed_of(std::string_view title) {
  std::uint32_t hash = 2'166'136'261U;
  for (const char letter : title) hash = (hash ^ static_cast<unsigned char>(letter)) * 16'777'619U;
  return hash;
}

// A report does not name the programme. But a revel prefers new pieces and counts them as performed
// when it begins, so the latest of the least performed is a good guess.
std::string_view title_played(const play::SettlementReport& report) {
  const play::Composition* best = nullptr;
  for (const auto& piece : report.compositions) {
    if (piece.performances > 0 && (best == nullptr || piece.performances <= best->performances))
      best = &piece;
  }
  return best != nullptr ? best->title : report.name;
}

std::optional<terrain::TilePos> nearest_reveller(const client::Surroundings& around) {
  std::optional<terrain::TilePos> nearest;
  const auto consider = [&](play::Activity activity, terrain::TilePos at) {
    const terrain::TilePos here = around.self.position;
    if (activity == play::Activity::kRevelling &&
        (!nearest || distance_squared(at, here) < distance_squared(*nearest, here)))
      nearest = at;
  };
  for (const auto& settler : around.settlers) {
    if (!settler.path.empty()) consider(settler.activity, settler.path.back());
  }
  if (around.settlement && around.settlement->revel) {
    for (const auto& settler : around.settlement->settlers)
      consider(settler.activity, settler.position);
  }
  return nearest;
}

struct Music {
  double level = 0;
  double pan = 0;
  std::uint32_t tune = 0;
};

// Music comes from the nearest reveller: one in sight, or one of the player's own settlement.
Music music_around(const client::Surroundings& around) {
  const auto source = nearest_reveller(around);
  if (!source) return {};
  const double east = 1.0 * source->x - around.self.position.x;
  const double tiles = std::hypot(east, 1.0 * source->y - around.self.position.y);
  const double far = tiles / kHalfAsLoudTiles;
  Music music{.level = ramp(kMusicReachTiles, kMusicReachTiles / 2, tiles) / (1 + far * far),
              .pan = east / (tiles + 6)};
  const terrain::PlotId plot = plot_of(*source);
  if (const auto& own = around.settlement; own && own->plot == plot) {
    music.level *= own->revel ? kLevelInPhase[*own->revel] : 0;
    music.tune = seed_of(title_played(*own));
  } else {
    // The server does not send another settlement's compositions, so its place names its tune.
    music.tune = seed_of(std::to_string(plot.x) + "," + std::to_string(plot.y));
  }
  return music;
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
