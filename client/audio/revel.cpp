#include "client/audio/revel.hpp"

#include "client/audio/signal.hpp"

namespace almanac::audio {
namespace {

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

}  // namespace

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

}  // namespace almanac::audio
