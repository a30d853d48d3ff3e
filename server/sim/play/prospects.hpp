// What is coming to a player's crops and settlements. All of it is found by running the rules that
// do the harm on a copy, as far ahead as the player's forecast goes.
#pragma once

#include "server/sim/world/world.hpp"

namespace almanac::play {

Prospects prospects_of(world::World& world, const world::Player& player,
                       const std::vector<terrain::PlotId>& homes);

// For a crop that is planted on that tile now.
Sowing sowing_of(world::World& world, const terrain::CropKind& kind, TilePos position,
                 int forecast_hours);

}  // namespace almanac::play
