// Trials: events on the calendar whose weather harms a settlement that is not ready. Those that
// are braced for strike once, here. The others are ordeals, which last as long as their weather.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

struct ComingTrial {
  const config::Trial* rules = nullptr;
  Interval preparing;  // it strikes at the end
};

// The next that the calendar brings to this settlement's zone.
std::optional<ComingTrial> next_trial(const TickContext& context,
                                      std::optional<terrain::TrialKind> kind = {});

play::TrialReport describe(const TickContext& context, const ComingTrial& trial);

// 0 in a world that has no floods.
int next_flood_strength(const TickContext& context);
// What the next freeze will take, if it strikes during `span`.
int wood_for_freeze(const TickContext& context, Interval span);

// When the trial that strikes within that time, or else one that is under way, will be over.
std::optional<GameTime> end_of_near_trial(const TickContext& context, GameDuration within);
// For a settlement that wakes: a trial that began while it rested passes it by.
void sleep_through_trial(const TickContext& context);

// A building whose bracing a player has begun and not finished. Builders help only with such a one.
std::optional<TilePos> half_braced(const TickContext& context);

// Adds a round of bracing. Returns true if the building is then braced.
bool brace(const TickContext& context, TilePos site, const config::Trial& trial);

// A trial strikes in the first tick of its weather, so an operator who forces other weather over
// the whole of it calls it off.
void undergo_trial(const TickContext& context);

}  // namespace almanac::settlement
