// A plot as the world was made: a pure function of the seed and the first rules, in integers.
// This is a stored format: a change here needs a new kTerrainVersion, with the old one kept.
#pragma once

#include <array>
#include <bitset>

#include "shared/config/settings.hpp"
#include "shared/sky/rulebook.hpp"
#include "shared/terrain/tile.hpp"

namespace almanac::land {

inline constexpr int kClearingRadius = 5;
inline constexpr int kGladeRadius = kClearingRadius + 3;

using Tiles = std::array<terrain::Tile, terrain::kPlotTiles>;
using TileSet = std::bitset<terrain::kPlotTiles>;

struct Generated {
  Tiles tiles;

  // On foot from the plot's border, which is always walkable, and so from anywhere on the map.
  TileSet reachable;
};

// `rules` is the rulebook of `settings`.
Generated generate(const config::Settings& settings, const sky::Rulebook& rules,
                   terrain::PlotId plot);

// On foot, from the tile with that index.
TileSet reachable_from(int start, const Tiles& tiles);

const config::Ground& ground_at(const config::Settings& settings, const sky::Rulebook& rules,
                                terrain::TilePos tile);

}  // namespace almanac::land
