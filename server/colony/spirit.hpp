// The forest spirit: felling rouses it, and dawns and gardens calm it. In winter it is dormant, and
// neither calms nor costs anything.
#pragma once

#include "server/colony/life.hpp"

namespace almanac::colony {

constexpr play::SpiritTier tier_of_spirit(int spirit, const config::SpiritSettings& rules) {
  using play::SpiritTier;
  if (spirit <= rules.harmony_to) return SpiritTier::kHarmony;
  if (spirit <= rules.tension_to) return SpiritTier::kTension;
  return spirit <= rules.displeasure_to ? SpiritTier::kDispleasure : SpiritTier::kAnger;
}

inline bool is_spirit_dormant(const Life& life) { return life.now.season == sky::Season::kWinter; }

// The tier whose cost the settlers bear.
inline play::SpiritTier felt_spirit(const Life& life) {
  return is_spirit_dormant(life) ? play::SpiritTier::kHarmony
                                 : tier_of_spirit(life.colony.spirit, life.rules.spirit);
}

// Turns young forest into meadow, for a settler or for the owner. The wood is the caller's.
void fell(const Life& life, TilePos position);

void calm_spirit_at_dawn(const Life& life);
void feel_spirit(const Life& life);

// In words; empty if it costs nothing.
std::string spirit_cost(const Life& life);

}  // namespace almanac::colony
