// Whose land and crops are whose.
#pragma once

#include "server/sim/game/state/game.hpp"

namespace almanac::play {

// Whether the player is its founder, or a member.
bool belongs_to(const game::Game& game, const game::Settlement& settlement,
                const game::Player& player);

// Whether a player may change what is on the tiles of one plot.
class LandRights {
 public:
  LandRights(game::Game& game, const game::Player& player, terrain::PlotId plot);

  // A crop is its planter's. It is shared only where the planter and the player belong to the
  // settlement that it grows in, so founding around it does not take it.
  bool allow(TilePos position, terrain::Feature feature) const;
  Refusal refusal_at(TilePos position) const;

 private:
  const game::Player* planter_at(TilePos position) const;

  game::Game& game_;
  const game::Player& player_;
  const game::Settlement* settlement_;
  bool is_at_home_;
};

}  // namespace almanac::play
