// Sleeping and waiting: what a player rests for, and when that is.
#pragma once

#include "server/play/actor.hpp"

namespace almanac::play {

struct Resting {
  Rest kind = Rest::kWaiting;
  GameTime until;
  std::optional<sky::State> under;  // for a wait that ends when this weather does
};

Result<Resting> plan_rest(const Actor& actor);

// With the weather as it is now foreseen. Not after now, once the rest is over.
GameTime end_of(const Resting& rest, const world::View& view, TilePos position);

}  // namespace almanac::play
