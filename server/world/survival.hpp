// What the weather does to the players who are in the game.
#pragma once

#include <vector>

#include "server/land/land.hpp"
#include "server/world/roster.hpp"
#include "server/world/view.hpp"

namespace almanac::world {

struct Cover {
  bool sheltered = false;
  bool warmed = false;

  // Shelter cancels heat and cold; a fire cancels cold.
  sky::Exposure soften(const sky::Exposure& outside) const {
    if (sheltered) return {};
    return warmed ? sky::Exposure{.thirst_mult = outside.thirst_mult} : outside;
  }
};

Cover cover_at(land::Land& land, terrain::TilePos position, int fire_reach,
               const land::Moment& moment);

// Lives the players through a span that starts now. Gives those whom lightning struck.
// Needs follow the sky as it was at the start of each tick, so any step size gives the same sum.
std::vector<PlayerId> endure(const View& view, const Roster& roster, land::Land& land,
                             const land::Moment& now, Interval span);

}  // namespace almanac::world
