// Carries out a settler's task. Each tick is spent either walking to the task or working on it.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// The tiles that a settler stood on in one tick, from the first to the last.
using Trail = std::vector<TilePos>;

void perform_task(const TickContext& context, Settler& settler, Trail& trail);

}  // namespace almanac::settlement
