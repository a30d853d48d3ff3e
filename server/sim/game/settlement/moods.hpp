// Settlers' moods, and the morale that they add up to.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// A mood that is given again is refreshed, never stacked.
void give(const TickContext& context, Settler& settler, Mood mood);
void give_all(const TickContext& context, Mood mood);

void fade_moods(SettlementState& settlement);
void feel_weather(const TickContext& context);
void feel_needs(const TickContext& context);
void add_up_morale(const TickContext& context);

int mean_morale(const SettlementState& settlement);

}  // namespace almanac::settlement
