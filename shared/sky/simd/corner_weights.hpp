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
using CornerWeights = std::array<double, 2 * (kSteps + 1)>;

inline CornerWeights make_corner_weights() {
  constexpr unsigned kWeightBits = 15;
  CornerWeights table{};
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
}

// It is made at its first use, since as a constant it would add 17 KiB to the npm package.
inline const CornerWeights& corner_weights() {
  static const CornerWeights kTable = make_corner_weights();
  return kTable;
}

}  // namespace almanac::sky::simd
