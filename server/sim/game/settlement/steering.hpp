// An owner's orders to a settlement. Each returns a sentence for the owner. A refused order changes
// nothing.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

Result<std::string> queue_building(const TickContext& context, const play::BuildOrder& order);

// `place` counts from 1. Without it, the last order is cancelled.
Result<std::string> cancel_building(const TickContext& context, std::optional<int> place);

// `typed` is a settler's name or a unique prefix of it, in any letter case.
Result<std::string> assign_role(const TickContext& context, std::string_view typed, Role role);

// Marks `tile` or, without it, the `count` tiles of young forest nearest to the middle.
Result<std::string> mark_clearings(const TickContext& context, std::optional<TilePos> tile,
                                   int count);
Result<std::string> spare_forest(const TickContext& context);

Result<std::string> call_revel(const TickContext& context);

}  // namespace almanac::settlement
