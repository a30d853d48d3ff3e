// A world with the land, the biomes and the climate of a map of Azgaar's.
//
// Its biomes were chosen from its temperature and its precipitation. So the pictures of warmth and
// rain carry the whole climate, and every biome starts with the same weather.
#pragma once

#include "shared/maps/import/azgaar_map.hpp"
#include "shared/maps/import/world_draft.hpp"

namespace almanac::maps {

// With no area, the file's x and y are tiles.
WorldDraft azgaar_world(const AzgaarMap& map, std::optional<sky::Rect> area);

}  // namespace almanac::maps
