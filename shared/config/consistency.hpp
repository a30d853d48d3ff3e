// The world-file checks that involve more than one key.
#pragma once

#include <vector>

#include "shared/config/form.hpp"
#include "shared/config/settings.hpp"

namespace almanac::config {

// Also rewrites each reference to a biome to the exact spelling of that biome's id.
std::vector<Problem> check_consistency(Settings& settings);

// For a file, but not for stored rules, which have these days as they were typed.
std::vector<Problem> check_event_days(const Settings& settings);

}  // namespace almanac::config
