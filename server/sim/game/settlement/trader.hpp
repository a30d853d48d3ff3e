// The trader, who comes every few days if the weather has left the road open, and sells for food.
#pragma once

#include <optional>
#include <string>

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// For each tick.
void await_trader(const TickContext& context);
// Unset in a world that has none. It looks as far ahead as the settlement's forecast.
std::optional<play::TraderReport> trader_of(const TickContext& context);
// An order.
Result<std::string> buy(const TickContext& context, Good good, int lots);

}  // namespace almanac::settlement
