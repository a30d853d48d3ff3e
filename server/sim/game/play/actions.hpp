// What a player can do to their own needs, to the land, to a settlement and with other players.
#pragma once

#include "server/sim/game/play/actor.hpp"

namespace almanac::play {

Result<ActionResult> step(const Actor& actor);
Result<ActionResult> drink(const Actor& actor);
Result<ActionResult> eat(const Actor& actor);
Result<ActionResult> forage(const Actor& actor);
Result<ActionResult> gather(const Actor& actor);
Result<ActionResult> light_fire(const Actor& actor);

Result<ActionResult> plant(const Actor& actor);
Result<ActionResult> harvest(const Actor& actor);
Result<ActionResult> cover(const Actor& actor);
Result<ActionResult> water(const Actor& actor);

Result<ActionResult> found(const Actor& actor);
Result<ActionResult> build(const Actor& actor);
Result<ActionResult> clear(const Actor& actor);
// Nothing unless the player stands on a living crop that they planted.
std::optional<ActionResult> pull_up_own_crop(const Actor& actor);
Result<ActionResult> brace(const Actor& actor);
Result<ActionResult> store(const Actor& actor);

Result<ActionResult> invite(const Actor& actor);
Result<ActionResult> join_settlement(const Actor& actor);
Result<ActionResult> leave_settlement(const Actor& actor);
Result<ActionResult> expel(const Actor& actor);
Result<ActionResult> hand_over(const Actor& actor);
Result<ActionResult> give(const Actor& actor);

// Handles every kind of order to a settlement.
Result<ActionResult> steer(const Actor& actor);

}  // namespace almanac::play
