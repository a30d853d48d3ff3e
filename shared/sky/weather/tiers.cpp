#include "shared/sky/weather/tiers.hpp"

namespace almanac::sky {
namespace {

constexpr auto kTierOfState = table_of<State, std::size_t>({{State::kDrought, 0},
                                                            {State::kClear, 1},
                                                            {State::kFog, 1},
                                                            {State::kCloudy, 2},
                                                            {State::kRain, 3},
                                                            {State::kSnow, 3},
                                                            {State::kStorm, 4}});

// Even the edge of a storm is stronger than the heavy rain beside it.
constexpr std::array<std::array<int, 4>, kTierCount> kEighthsOfIntensity{
    {{7, 5, 3, 1}, {1, 3, 5, 7}, {1, 3, 5, 7}, {1, 3, 5, 7}, {5, 6, 7, 8}}};

}  // namespace

Tiers tiers_of(const Odds& weights, const Kinds& kinds) {
  std::array<Weights, kTierCount> members;
  for (const KindNumber kind : weights.kinds())
    members[kTierOfState[kinds.of(kind).state()]].set(kind, weights[kind]);
  Tiers tiers;
  Micro below;
  const auto rank = [&] {
    return Micro(1).scaled(below.millionths(), weights.total().millionths());
  };
  for (std::size_t i = 0; i < kTierCount; ++i) {
    tiers[i] = {.from = rank(), .members = Odds(members[i])};
    below += tiers[i].members.total();
    tiers[i].to = rank();
  }
  return tiers;
}

std::size_t tier_at(const Tiers& tiers, Micro rank) {
  std::size_t tier = 0;
  while (rank >= tiers[tier].to) ++tier;
  return tier;
}

Micro intensity_in(const Tiers& tiers, std::size_t tier, Micro rank) {
  const auto into = 4 * (rank - tiers[tier].from).millionths();
  const auto width = (tiers[tier].to - tiers[tier].from).millionths();
  std::size_t step = 0;
  for (std::int64_t edge = width; into >= edge; edge += width) ++step;
  return Micro::from_millionths(kEighthsOfIntensity[tier][step] * Micro::kPerUnit / 8);
}

}  // namespace almanac::sky
