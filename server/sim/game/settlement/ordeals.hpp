// The trials that last as long as their weather, and change the plot's water meanwhile. A flood
// rises a tile from the water each hour, except behind dykes. A drought dries the water up, and
// settlers thirst unless there are wells enough. A freeze turns it to ice, and chills each settler
// who has no bed or no wood.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

void begin_ordeal(const TickContext& context, const config::Trial& trial, int strength);
// For each of its ticks. `start` is when its weather began.
void endure_ordeal(const TickContext& context, const config::Trial& trial, GameTime start);
// Puts the water back, and returns the ordeal as it ended.
Ordeal end_ordeal(const TickContext& context);
// Undoes what the day's drainage has done to an ordeal's water.
void hold_waters(const TickContext& context);

inline bool is_parched(const SettlementState& settlement) {
  return settlement.ordeal && settlement.ordeal->kind == terrain::TrialKind::kDrought;
}
bool is_exposed_to_ordeal(const TickContext& context, const Settler& settler);

// Sets what the report says of the settlement's readiness.
void describe_ordeal(const TickContext& context, int strength, play::TrialReport& report);

}  // namespace almanac::settlement
