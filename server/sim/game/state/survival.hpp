// What the weather does to the players who are in the game.
#pragma once

#include <vector>

#include "server/sim/game/land/land.hpp"
#include "server/sim/game/state/roster.hpp"
#include "server/sim/sky/view.hpp"

namespace almanac::game {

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

// Simulates the connected players over `span`, which starts now. Returns those struck by lightning.
// Needs use the sky at the start of each tick, so any step size gives the same result.
std::vector<PlayerId> apply_weather_to_players(const world::View& view, const Roster& roster,
                                               land::Land& land, const land::Moment& now,
                                               Interval span);

// Changes the needs of a player who rests through `span`, which starts now, at the world's
// `rest_drain` of the usual rate. The player keeps the cover that they have now.
void rest_through(const world::View& view, Player& player, land::Land& land,
                  const land::Moment& now, Interval span);

}  // namespace almanac::game
