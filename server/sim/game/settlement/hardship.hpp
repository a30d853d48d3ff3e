// What want does to a settlement. Dwellings burn wood by the cold, and food spoils. A settler's
// hardship rises in each tick of hunger or cold, and falls in any other. It makes them ill, and in
// the end makes them leave.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// What wears a settler down, and what the settlement lacks for them.
struct Want {
  std::string_view cause;
  std::string_view remedy;
};
Want want_of(const TickContext& context, const Settler& settler, bool is_cold);

void burn_firewood(const TickContext& context);
void bear_hardship(const TickContext& context);
void spoil_food(const TickContext& context);

// The settler who has borne too much and may leave now, if there is one.
std::optional<std::size_t> next_to_leave(const TickContext& context);

// Unset outside autumn and winter, and in a world where nobody falls ill.
std::optional<play::Provisions> provisions_of(const TickContext& context);

// About how much the hearths will burn from now until then.
int firewood_until(const TickContext& context, GameTime end);

}  // namespace almanac::settlement
