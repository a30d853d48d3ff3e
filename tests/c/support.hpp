// What the tests of the C interface share.
#pragma once

#include <almanac/almanac.h>

#include <fstream>
#include <iterator>
#include <memory>
#include <string>

namespace almanac::test {

struct FreeWorld {
  void operator()(almanac_world* world) const { almanac_world_free(world); }
};
using World = std::unique_ptr<almanac_world, FreeWorld>;

inline constexpr std::int64_t kHourMs = 3'600'000;
inline constexpr std::int64_t kDayMs = 24 * kHourMs;

// Its zone z12, around this place, has a blizzard that never ends.
inline constexpr almanac_place kInTheBlizzard{.x = 300, .y = 140};
inline std::string saved_timeline() {
  std::ifstream file(ALMANAC_SOURCE "/tests/saved/timelines/version-1.timeline", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace almanac::test
