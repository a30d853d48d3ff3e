// The season's goals, and the buildings that they unlock. What a goal has unlocked stays
// unlocked.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// For the start of a season, in a world that sets only some of its goals each year.
void draw_goals(const TickContext& context);
void meet_goals(const TickContext& context);

std::vector<play::GoalReport> goals_of(const TickContext& context);

// Refuses a building that this world lacks, or that the settlement has yet to unlock.
Result<void> may_build(const TickContext& context, terrain::Building building);

}  // namespace almanac::settlement
