// The season's goals, and the buildings that they unlock. A goal comes again each year, and what it
// has unlocked stays unlocked.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

void meet_goals(const TickContext& context);

std::vector<play::GoalReport> goals_of(const TickContext& context);

// Refuses a building that this world lacks, or that the settlement has yet to unlock.
Result<void> may_build(const TickContext& context, terrain::Building building);

}  // namespace almanac::settlement
