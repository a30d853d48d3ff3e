// Reads positions from CSV text.
#pragma once

#include <string_view>
#include <vector>

#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/zones/shape.hpp"

namespace almanac::ctl {

inline constexpr std::size_t kMaxPointsFileBytes = 32 << 20;

// Takes the columns titled x and y, or else rows of just those two numbers. It also takes any
// titled altitude_m and biome_id, whose cells may be empty. Every row gives a position or a
// refusal, except for empty rows, comments and lines above the titles.
Result<std::vector<sky::Location>> read_points(std::string_view csv);

}  // namespace almanac::ctl
