#include "shared/game/terrain/goods.hpp"

#include <fmt/format.h>

#include "shared/base/text/unicode.hpp"

namespace almanac::terrain {

std::string describe(const Goods& goods) {
  std::vector<std::string> parts;
  for (const Good good : sky::kAll<Good>) {
    if (goods[good] == 0) continue;
    const bool is_one_seed = good == Good::kSeeds && goods[good] == 1;
    parts.push_back(fmt::format("{} {}", goods[good], is_one_seed ? "seed" : sky::spoken(good)));
  }
  return parts.empty() ? "nothing" : text::list(parts);
}

}  // namespace almanac::terrain
