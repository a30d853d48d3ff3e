// What a player can do to their own needs, to the land and to a settlement.
#pragma once

#include "server/play/actor.hpp"

namespace almanac::play {

Result<Done> step(const Actor& actor);
Result<Done> drink(const Actor& actor);
Result<Done> eat(const Actor& actor);
Result<Done> forage(const Actor& actor);
Result<Done> gather(const Actor& actor);
Result<Done> plant(const Actor& actor);
Result<Done> harvest(const Actor& actor);
Result<Done> light_fire(const Actor& actor);

Result<Done> found(const Actor& actor);
Result<Done> build(const Actor& actor);
Result<Done> clear(const Actor& actor);
Result<Done> store(const Actor& actor);

// Any order to a settlement.
Result<Done> steer(const Actor& actor);

}  // namespace almanac::play
