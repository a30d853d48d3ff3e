// Revels (feasts with music), and the four anchors (seasonal festivals) that each call for one.
#pragma once

#include "server/sim/settlement/tick_context.hpp"

namespace almanac::settlement {

// The anchor whose window is open now, or else the next one.
play::Anchor next_anchor(const TickContext& context);

// What is missing for a revel, as in "a feast hall and 3 more food". Empty if one could begin.
std::string revel_needs(const TickContext& context);

// Requires that revel_needs() is empty.
void begin_revel(const TickContext& context);

// Runs each tick: advances the current revel, begins one for a due anchor, or records a missed
// anchor.
void hold_revels(const TickContext& context);

std::optional<play::RevelPhase> revel_phase(const TickContext& context);

}  // namespace almanac::settlement
