// Decides which plots have a glade, where a settlement can be founded. A pure function of the seed.
// Saved worlds depend on the output, and record the kTerrainVersion that they were made with.
#pragma once

#include <functional>
#include <optional>

#include "shared/base/types/ids.hpp"
#include "shared/game/terrain/plot.hpp"

namespace almanac::land {

inline constexpr int kTerrainVersion = 1;

// True for about one plot in three, and always for the plot in the middle of the map.
bool has_glade(Seed seed, terrain::MapSize map, terrain::PlotId plot);

// `position` must be on the map. A tie goes to the western glade, then to the northern.
std::optional<terrain::PlotId> nearest_free_glade(
    Seed seed, terrain::MapSize map, const std::function<bool(terrain::PlotId)>& is_taken,
    sky::Position position);

}  // namespace almanac::land
