// Settlers' needs: how they decay, and how foraging and the surroundings restore them.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

void decay_needs(const TickContext& context);
void forage(const TickContext& context);

// Gives each settler beauty and inspiration from the nearby tiles and the weather.
void take_in_surroundings(const TickContext& context);

int beauty_of(const TickContext& context, const terrain::Tile& tile);

// Whether there is food beyond what is kept back for the next revel and for the winter.
bool has_food_to_spare(const TickContext& context);

}  // namespace almanac::settlement
