// What a settlement builds: its owner's queue first, and otherwise what it lacks.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

std::optional<play::BuildOrder> next_building(const TickContext& context);

// The goods that the stock lacks for the next building.
terrain::Goods lacking_for_building(const TickContext& context);

// Pays for the next building and marks out its site, unless another building is unfinished.
void begin_building(const TickContext& context);

// Adds a settler's or the owner's work to a site. Returns true if that finished the building.
bool raise(const TickContext& context, TilePos site, int work);

}  // namespace almanac::settlement
