// Revels (feasts with music), and the four seasonal festivals that each call for one.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// The festival whose window is open now, or else the next one.
play::Festival next_festival(const TickContext& context);

// What is missing for a revel, as in "a feast hall and 3 more food". Empty if one could begin.
std::string revel_needs(const TickContext& context);

// Requires that revel_needs() is empty.
void begin_revel(const TickContext& context);

// Runs each tick: advances the current revel, begins one for a due festival, or records a missed
// festival.
void hold_revels(const TickContext& context);

std::optional<play::RevelPhase> revel_phase(const TickContext& context);

}  // namespace almanac::settlement
