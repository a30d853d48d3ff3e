// What a flood would reach, and where dykes would keep it off.
#pragma once

#include <optional>

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// The buildings, and the banner, where the stock is.
std::vector<TilePos> valuables(const TickContext& context);

// Whether a flood of that strength would cover the tile, with the dykes that stand now.
bool would_flood(const TickContext& context, TilePos at, int strength);
// The open tile on which one more dyke would keep the most dry, if one would keep anything dry.
std::optional<TilePos> best_dyke_site(const TickContext& context, int strength);
// "Build 2 dykes for the buildings." It counts those that are ordered.
std::string advice_on_dykes(const TickContext& context, int strength);

}  // namespace almanac::settlement
