// Sleeping and waiting: what a player is waiting for, and when the rest ends.
#pragma once

#include "server/sim/game/play/actor.hpp"

namespace almanac::play {

struct Resting {
  Rest kind = Rest::kWaiting;
  GameTime until;
  std::optional<sky::Kind> under;  // if set, the wait ends when this weather does
};

Result<Resting> plan_rest(const Actor& actor);

// When the rest will end, by the current forecast. If it is over, the result is now or earlier.
GameTime end_of(const Resting& rest, const world::View& view, TilePos position);

// Whether a wait for the weather has run its full length with the weather as it was.
bool is_unchanged(const Resting& rest, const world::View& view, TilePos position);

}  // namespace almanac::play
