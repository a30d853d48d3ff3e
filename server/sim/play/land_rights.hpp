// Whose land and crops are whose.
#pragma once

#include "server/sim/world/world.hpp"

namespace almanac::play {

// Whether the player is its founder, or a member.
bool belongs_to(const world::World& world, const world::Settlement& settlement,
                const world::Player& player);

// Whether a player may change what is on the tiles of one plot.
class LandRights {
 public:
  LandRights(world::World& world, const world::Player& player, terrain::PlotId plot);

  // A crop is its planter's. It is shared only where the planter and the player belong to the
  // settlement that it grows in, so founding around it does not take it.
  bool allow(TilePos position, terrain::Feature feature) const;
  Refusal refusal_at(TilePos position) const;

 private:
  const world::Player* planter_at(TilePos position) const;

  world::World& world_;
  const world::Player& player_;
  const world::Settlement* settlement_;
  bool is_at_home_;
};

}  // namespace almanac::play
