// How a settler decides what to do: urgent needs, a revel, the night and foul weather come first,
// then meals, then the work of their role, then any other work, then leisure.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

void choose_task(const TickContext& context, Settler& settler);

bool is_night(const TickContext& context);

// Whether the weather is too bad for outdoor work.
bool is_foul(const TickContext& context);

}  // namespace almanac::settlement
