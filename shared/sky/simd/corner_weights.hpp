// How a noise field mixes its lattice's values. This is part of a stored format (docs/roll.md).
#pragma once

#include <array>

#include "shared/base/types/micro.hpp"

namespace almanac::sky::simd {

inline constexpr unsigned kStepBits = 12;
inline constexpr std::size_t kSteps = 1U << kStepBits;

// The weights of the corners behind and ahead of a point, for each step between them, in multiples
// of 2^-15. The squares of the two add up to 1, so the field varies as much between lattice points
// as on them.
inline constexpr auto kCornerWeights = [] {
  constexpr unsigned kWeightBits = 15;
  std::array<double, 2 * (kSteps + 1)> table{};
  std::int64_t root = 0;
  for (std::size_t step = 0; step <= kSteps; ++step) {
    const Wide near = Wide{step} * step * (3 * kSteps - 2 * step);
    const Wide far = Wide{kSteps} * kSteps * kSteps - near;
    const Wide square = (near * near << (2 * kWeightBits)) / (near * near + far * far);
    while (Wide{root + 1} * (root + 1) <= square) ++root;
    table[2 * step + 1] = table[2 * (kSteps - step)] =
        static_cast<double>(root) / (1U << kWeightBits);
  }
  return table;
}();

}  // namespace almanac::sky::simd
