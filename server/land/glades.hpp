// Which plots have a glade, where a settlement can be founded. A pure function of the seed, and a
// stored format: worlds record the kTerrainVersion that they were made with.
#pragma once

#include <functional>
#include <optional>

#include "shared/sky/ids.hpp"
#include "shared/terrain/plot.hpp"

namespace almanac::land {

inline constexpr int kTerrainVersion = 1;

// About one plot in three, and always the one in the middle of the map.
bool has_glade(Seed seed, terrain::MapSize map, terrain::PlotId plot);

// `position` is on the map. Of two glades equally near, the western one, then the northern.
std::optional<terrain::PlotId> nearest_free_glade(
    Seed seed, terrain::MapSize map, const std::function<bool(terrain::PlotId)>& is_taken,
    sky::Position position);

}  // namespace almanac::land
