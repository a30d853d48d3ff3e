// Compositions: inspiration starts them, and morale gives them depth.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// Whether there is a workshop, and the next revel lacks new pieces.
bool wants_music(const TickContext& context);

// Whether the settler has a piece in progress, or enough inspiration to start one.
bool is_inspired(const TickContext& context, const Settler& settler);

// Composes for one tick. Returns true if that finished the piece.
bool compose(const TickContext& context, Settler& settler);

}  // namespace almanac::settlement
