// What players carry and settlements keep.
#pragma once

#include "shared/types/enums.hpp"
#include "shared/types/table.hpp"

namespace almanac::terrain {

enum class Good { kFood, kWood, kStone, kFineWood, kSeeds };

}  // namespace almanac::terrain

template <>
struct almanac::sky::Names<almanac::terrain::Good> {
  static constexpr std::string_view kWhat = "good";
  static constexpr auto kNames = words("food", "wood", "stone", "fine_wood", "seeds");
};

namespace almanac::terrain {

using Goods = sky::Table<Good, int>;

inline constexpr int kMaxCarried = 99;  // of each good
inline constexpr int kMaxStocked = 1'000'000;

// What is missing from `held` to pay `cost`.
constexpr Goods shortfall(const Goods& cost, const Goods& held) {
  Goods lacking;
  for (const Good good : sky::kAll<Good>) lacking[good] = std::max(0, cost[good] - held[good]);
  return lacking;
}

// "10 wood and 5 stone", or "nothing".
std::string describe(const Goods& goods);

}  // namespace almanac::terrain
