// What is coming to a player's crops and settlements. All of it is found by running the rules that
// do the harm on a copy, as far ahead as the player's forecast goes.
#pragma once

#include "server/sim/game/state/game.hpp"

namespace almanac::play {

Prospects prospects_of(game::Game& game, const game::Player& player,
                       const std::vector<terrain::PlotId>& homes);

// For a crop that is planted on that tile now.
Sowing sowing_of(game::Game& game, const terrain::CropKind& kind, TilePos position,
                 int forecast_hours);

// A sentence for each way in which the player's crops have died, leaving out those that a
// settlement's chronicle tells of.
std::vector<std::string> crops_lost_since(game::Game& game, const game::Player& player,
                                          GameTime since);

}  // namespace almanac::play
