// The world file's tables for settlements and their water.
#pragma once

#include "shared/config/form.hpp"
#include "shared/config/settings.hpp"

namespace almanac::config {

void describe_settlements(Form& file, Settings& settings);

}  // namespace almanac::config
