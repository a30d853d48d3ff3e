// Draws the trees, plants, rocks and buildings on one tile.
#pragma once

#include "client/scene/stage.hpp"

namespace almanac::scene {

// `watched` holds the positions of people and of things that they placed. A tree in front of any of
// them is drawn translucent.
void draw_props(const Stage& stage, TilePos at, const terrain::Tile& tile,
                const std::vector<Vec>& kept_in_view);

}  // namespace almanac::scene
