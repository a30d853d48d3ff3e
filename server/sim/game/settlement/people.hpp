// Who settlers are: their names, their skills and how fast they work.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// Where newcomers arrive, along the trail.
TilePos gate_of(const TickContext& context);

// The new settler takes the next role in a fixed rotation, with extra skill for that role.
Settler& add_settler(const TickContext& context, TilePos position);

int work_per_tick(const TickContext& context, const Settler& settler, Skill skill);
void learn(const TickContext& context, Settler& settler, Skill skill, int experience);

}  // namespace almanac::settlement
