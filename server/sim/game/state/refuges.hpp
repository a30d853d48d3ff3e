// Which friend's town a settlement's people go to if they leave it.
#pragma once

#include "server/sim/game/state/game.hpp"

namespace almanac::game {

// A refuge is the oldest settlement of another founder that shares a player with this one. Call
// this when a player has founded, joined or left `changed`. It saves each settlement that it
// alters.
void choose_refuges(Game& game, const Player& player, SettlementId changed);
// For a settlement that is about to be removed.
void forget_ally(Game& game, const Settlement& gone);

}  // namespace almanac::game
