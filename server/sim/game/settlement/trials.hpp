// Trials: events on the calendar whose weather damages every building that is not braced.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

struct ComingTrial {
  const config::Trial* rules = nullptr;
  Interval preparing;  // it strikes at the end
};

// The next that the calendar brings to this settlement's zone.
std::optional<ComingTrial> next_trial(const TickContext& context);

play::TrialReport describe(const TickContext& context, const ComingTrial& trial);

// A building whose bracing a player has begun and not finished. Builders help only with such a one.
std::optional<TilePos> half_braced(const TickContext& context);

// Adds a round of bracing. Returns true if the building is then braced.
bool brace(const TickContext& context, TilePos site, const config::Trial& trial);

// A trial strikes in the first tick of its weather, so an operator who forces other weather over
// the whole of it calls it off.
void undergo_trial(const TickContext& context);

}  // namespace almanac::settlement
