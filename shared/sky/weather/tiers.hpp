// A biome's weights in one season, stacked from dry to wet. Under fronts, a place's rank picks its
// tier, so one system drenches the plains and only clouds the desert. This is part of a stored
// format (docs/roll.md).
#pragma once

#include <array>

#include "shared/sky/kinds/kinds.hpp"
#include "shared/sky/kinds/odds.hpp"
#include "shared/sky/simd/kernels.hpp"
#include "shared/sky/weather/weather_code.hpp"

namespace almanac::sky {

struct Tier {
  Micro from;  // the ranks that it has, up to but not including `to`
  Micro to;
  Odds members;
};

// Drought; clear and fog; cloudy; rain and snow; storm.
inline constexpr std::size_t kTierCount = 5;

class Tiers {
 public:
  Tiers() = default;

  // `weights` is not empty.
  Tiers(const Odds& weights, const Kinds& kinds);

  const std::array<Tier, kTierCount>& all() const { return tiers_; }

  // Both take the sums of the fields Wetness and Choice. The edges between tiers, intensities and
  // kinds are kept as sums too, so no rank has to be worked out.
  std::size_t tier_at(const simd::Layers& sums) const { return step_at(sums) / kStepsPerTier; }
  WeatherCode pick(const simd::Layers& sums) const {
    const Step step = steps_[step_at(sums)];
    const auto choice = static_cast<std::int32_t>(sums[1]);
    const Member* member = &members_[step.first_member];
    // Most tiers have one or two kinds, and then this takes no branch that is hard to predict.
    member += static_cast<int>(choice >= member->end);
    while (choice >= member->end) [[unlikely]]
      ++member;
    return {member->kind, step.eighths};
  }

 private:
  // The intensity rises in steps through a tier, toward the core of a storm or of a drought.
  static constexpr std::size_t kStepsPerTier = 4;

  struct Step {
    std::int32_t end = 0;
    std::uint8_t first_member = 0;
    std::uint8_t eighths = 0;
  };
  struct Member {
    std::int32_t end = 0;
    KindNumber kind;
  };

  // The search for a step starts at the first in the sum's slice, which seldom has more than two.
  static constexpr std::int32_t kSlices = 256;
  static constexpr unsigned kSliceBits = 17;
  static std::size_t slice_of(std::int32_t sum) {
    return static_cast<std::size_t>(std::clamp((sum >> kSliceBits) + kSlices / 2, 0, kSlices - 1));
  }

  std::size_t step_at(const simd::Layers& sums) const {
    const auto wetness = static_cast<std::int32_t>(sums[0]);
    std::size_t step = first_steps_[slice_of(wetness)];
    step += static_cast<std::size_t>(wetness >= steps_[step].end);
    while (wetness >= steps_[step].end) [[unlikely]]
      ++step;
    return step;
  }

  std::array<std::uint8_t, kSlices> first_steps_{};
  std::array<Step, kTierCount * kStepsPerTier> steps_;
  std::vector<Member> members_;
  std::array<Tier, kTierCount> tiers_;
};

}  // namespace almanac::sky
