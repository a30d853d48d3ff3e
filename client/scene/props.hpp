// What grows and stands on one tile.
#pragma once

#include "client/scene/stage.hpp"

namespace almanac::scene {

// `watched` are the places of people and their works, which a tree in front must not hide.
void draw_props(const Stage& stage, TilePos at, const terrain::Tile& tile,
                const std::vector<Vec>& watched);

}  // namespace almanac::scene
