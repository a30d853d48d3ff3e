// Each settler's nature, which some weather suits or goes against. It follows from their name, so
// it is not stored, and goes with them if they move.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// Unset in a world that gives neither of the two moods of a trait.
std::optional<play::Trait> trait_of(const config::GameSettings& rules, const Settler& settler);

void feel_traits(const TickContext& context);

// What the settler's nature adds to the hardship of a tick in the cold.
int extra_chill(const TickContext& context, const Settler& settler);

}  // namespace almanac::settlement
