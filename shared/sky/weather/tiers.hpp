// A biome's weights in one season, stacked from dry to wet. Under fronts, a place's rank picks its
// tier, so one system drenches the plains and only clouds the desert. This is part of a stored
// format (docs/roll.md).
#pragma once

#include <array>

#include "shared/sky/kinds/kinds.hpp"
#include "shared/sky/kinds/odds.hpp"

namespace almanac::sky {

struct Tier {
  Micro from;  // the ranks that it has, up to but not including `to`
  Micro to;
  Odds members;
};

// Drought; clear and fog; cloudy; rain and snow; storm.
inline constexpr std::size_t kTierCount = 5;
using Tiers = std::array<Tier, kTierCount>;

// `weights` is not empty.
Tiers tiers_of(const Odds& weights, const Kinds& kinds);

std::size_t tier_at(const Tiers& tiers, Micro rank);

// It rises in four steps through the tier, toward the core of a storm or of a drought.
Micro intensity_in(const Tiers& tiers, std::size_t tier, Micro rank);

}  // namespace almanac::sky
