// Converts a settlement's state to the reports that clients receive.
#pragma once

#include "server/sim/game/settlement/settlement_sim.hpp"

namespace almanac::settlement {

// Sets the figures that a list of settlements shows.
void summarise(const SettlementSim& sim, const config::GameSettings& rules,
               play::SettlementReport& report);

// Sets the remaining fields, except the settlement's identity, location and chronicle.
void detail(const TickContext& context, play::SettlementReport& report);

play::SeenSettler trader_as_seen(const SettlementSim& sim);
play::SeenSettler as_seen(const SettlementSim& sim, std::size_t number);

}  // namespace almanac::settlement
