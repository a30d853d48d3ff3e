// Finds the quickest path across a plot, by terrain::step_cost. Paths are recomputed every tick, so
// none is stored, and none goes stale when the water or ice changes.
#pragma once

#include <vector>

#include "server/sim/game/land/generate.hpp"

namespace almanac::settlement {

// Returns the tile indexes after `from`, up to and including `goal`. The path crosses deep water
// only if there is no other way. It is empty if walls block every path.
std::vector<int> find_path(const land::Tiles& tiles, int from, int goal);

}  // namespace almanac::settlement
