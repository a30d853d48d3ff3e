// What players carry and settlements keep.
#pragma once

#include <initializer_list>

#include "shared/base/types/enums.hpp"
#include "shared/base/types/table.hpp"

namespace almanac::terrain {

enum class Good { kFood, kWood, kStone, kFineWood, kSeeds, kMushrooms, kSalt, kGlass };
constexpr std::string_view noun_for(Good) { return "good"; }

using Goods = sky::Table<Good, int>;

struct GoodFacts {
  bool is_rare = false;  // only some weather brings it, and a screen lists it only when it is held
};

inline constexpr auto kGoodFacts = sky::table_of<Good, GoodFacts>({
    {Good::kFood, {}},
    {Good::kWood, {}},
    {Good::kStone, {}},
    {Good::kFineWood, {}},
    {Good::kSeeds, {}},
    {Good::kMushrooms, {.is_rare = true}},
    {Good::kSalt, {.is_rare = true}},
    {Good::kGlass, {.is_rare = true}},
});

constexpr bool is_rare(Good good) { return kGoodFacts[good].is_rare; }

// The goods that are left out are 0.
constexpr Goods goods_of(std::initializer_list<std::pair<Good, int>> amounts) {
  Goods goods;
  for (const auto& [good, amount] : amounts) goods[good] = amount;
  return goods;
}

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
