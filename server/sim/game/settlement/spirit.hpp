// The forest spirit's anger: felling trees raises it, and dawns and gardens lower it. In winter the
// spirit is dormant: it does not calm, and has no effect on the settlers.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

constexpr play::SpiritTier tier_of_spirit(int spirit, const config::SpiritSettings& rules) {
  using play::SpiritTier;
  if (spirit <= rules.harmony_to) return SpiritTier::kHarmony;
  if (spirit <= rules.tension_to) return SpiritTier::kTension;
  return spirit <= rules.displeasure_to ? SpiritTier::kDispleasure : SpiritTier::kAnger;
}

inline bool is_spirit_dormant(const TickContext& context) {
  return context.now.season_like() == sky::Season::kWinter;
}

// The tier that affects the settlers, which is harmony while the spirit is dormant.
inline play::SpiritTier felt_spirit(const TickContext& context) {
  return is_spirit_dormant(context)
             ? play::SpiritTier::kHarmony
             : tier_of_spirit(context.settlement.spirit, context.rules.spirit);
}

// Turns young forest into meadow, for a settler or the owner. The caller hands out the wood.
void fell(const TickContext& context, TilePos position);

void calm_spirit_at_dawn(const TickContext& context);
void blight_berries_at_dawn(const TickContext& context);
void feel_spirit(const TickContext& context);

// Describes the spirit's current penalties. Empty if there are none.
std::string spirit_cost(const TickContext& context);

}  // namespace almanac::settlement
