// Terrain generation. A plot is a pure integer function of the seed and the world's first rules.
// Saved worlds depend on the output: a change here needs a new kTerrainVersion, and the old version
// must be kept.
#pragma once

#include <array>
#include <bitset>

#include "shared/game/config/game_settings.hpp"
#include "shared/game/terrain/tile.hpp"
#include "shared/sky/weather/compiled_sky.hpp"

namespace almanac::land {

inline constexpr int kClearingRadius = 5;
inline constexpr int kGladeRadius = kClearingRadius + 3;

using Tiles = std::array<terrain::Tile, terrain::kPlotTiles>;
using TileSet = std::bitset<terrain::kPlotTiles>;

struct Generated {
  Tiles tiles;

  // The tiles that can be walked to from the plot's border. Borders are always walkable, so these
  // tiles can be reached from anywhere on the map.
  TileSet reachable;
};

// `rules` must be the compiled sky of `settings`.
Generated generate(const config::Settings& settings, const sky::CompiledSky& rules,
                   terrain::PlotId plot);

// The tiles that can be walked to from the tile at index `start`.
TileSet reachable_from(int start, const Tiles& tiles);

const config::Ground& ground_at(const config::Settings& settings, const sky::CompiledSky& rules,
                                terrain::TilePos tile);

}  // namespace almanac::land
