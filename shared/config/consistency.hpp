// The checks that need more than one key.
#pragma once

#include <vector>

#include "shared/config/form.hpp"
#include "shared/config/settings.hpp"

namespace almanac::config {

// Also respells each reference to a biome as the biome spells its id.
std::vector<Problem> check_consistency(Settings& settings);

}  // namespace almanac::config
