// Settlers who leave, and walk to an ally. This is the only way in which one settlement's ticks
// depend on another's. The walk takes a day, so the ally needs only the other's past, and the two
// can be simulated in any order.
#pragma once

#include <span>

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

inline constexpr GameDuration kJourney = kDay;

// A settlement's latest departures, once it has been simulated at least up to that time.
using DeparturesOf = std::function<std::span<const Departure>(play::SettlementId, GameTime)>;

// Both are for dawn. At most one settler leaves in a day.
void see_off(const TickContext& context);
void take_in(const TickContext& context, const DeparturesOf& departures_of);

}  // namespace almanac::settlement
