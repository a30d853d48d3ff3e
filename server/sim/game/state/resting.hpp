// When a settlement rests. While it does, nothing on its plot changes. The moment is fixed and
// saved when its last player leaves, so the result is the same however the time then passes.
#pragma once

#include "server/sim/game/state/game.hpp"

namespace almanac::game {

// Call it when one of the settlement's players has come or gone. It wakes a settlement that has a
// player in the game, and gives any other that has an owner a time to rest from.
void review_rest(Game& game, const Settlement& settlement);

}  // namespace almanac::game
