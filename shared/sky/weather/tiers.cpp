#include "shared/sky/weather/tiers.hpp"

#include <boost/iterator/counting_iterator.hpp>

#include "shared/sky/weather/noise_field.hpp"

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
constexpr std::array<std::array<std::uint8_t, 4>, kTierCount> kEighthsOfIntensity{
    {{7, 5, 3, 1}, {1, 3, 5, 7}, {1, 3, 5, 7}, {1, 3, 5, 7}, {5, 6, 7, 8}}};

// The least sum of octaves whose rank is at least `from` plus a part of `width`, rounded up.
std::int32_t sum_reaching(Micro from, Micro width, std::int64_t part, std::int64_t whole) {
  constexpr std::int32_t kBeyondAnySum = 1 << 26;
  const Micro rank = from - width.scaled(-part, whole);
  return *std::partition_point(boost::counting_iterator(-kBeyondAnySum),
                               boost::counting_iterator(kBeyondAnySum),
                               [&](std::int32_t sum) { return NoiseField::rank_of(sum) < rank; });
}

}  // namespace

Tiers::Tiers(const Odds& weights, const Kinds& kinds) {
  std::array<Weights, kTierCount> members;
  for (const KindNumber kind : weights.kinds())
    members[kTierOfState[kinds.of(kind).state()]].set(kind, weights[kind]);
  Micro below;
  const auto rank = [&] {
    return Micro(1).scaled(below.millionths(), weights.total().millionths());
  };
  for (std::size_t i = 0; i < kTierCount; ++i) {
    Tier& tier = tiers_[i] = {.from = rank(), .members = Odds(members[i])};
    below += tier.members.total();
    tier.to = rank();
    for (std::size_t step = 0; step < kStepsPerTier; ++step) {
      steps_[i * kStepsPerTier + step] = {
          sum_reaching(tier.from, tier.to - tier.from, static_cast<std::int64_t>(step) + 1,
                       kStepsPerTier),
          static_cast<std::uint8_t>(members_.size()), kEighthsOfIntensity[i][step]};
    }
    Micro so_far;
    for (const auto& [kind, weight] : members[i].entries()) {
      so_far += weight;
      members_.push_back(
          {sum_reaching({}, Micro(1), so_far.millionths(), tier.members.total().millionths()),
           kind});
    }
  }
  std::uint8_t step = 0;
  for (std::size_t slice = 0; slice < first_steps_.size(); ++slice) {
    while (slice_of(steps_[step].end) < slice) ++step;
    first_steps_[slice] = step;
  }
}

}  // namespace almanac::sky
