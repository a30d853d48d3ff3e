// What a settlement builds: its owner's queue first, and otherwise what it lacks.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

std::optional<play::BuildOrder> next_building(const TickContext& context);

// The goods that the stock lacks for the next building.
terrain::Goods lacking_for_building(const TickContext& context);

// Uses the requested site if it is open and reachable. Otherwise a dyke goes where it does most
// good, a building that serves crops beside the fields, and any other off the trail with room
// around it.
std::optional<TilePos> choose_site(const TickContext& context, const play::BuildOrder& order);
land::Thing site_of(terrain::Building kind, const config::GameSettings& rules);
// Pays for the first building that can be paid for and marks out its site, unless another building
// is unfinished.
void begin_building(const TickContext& context);

// Adds a settler's or the owner's work to a site. Returns true if that finished the building.
bool raise(const TickContext& context, TilePos site, int work);

}  // namespace almanac::settlement
