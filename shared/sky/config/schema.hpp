// Every key of a world file, with its range.
#pragma once

#include "shared/sky/config/form.hpp"
#include "shared/sky/config/settings.hpp"

namespace almanac::config {

void describe_world(Form& file, Settings& settings);
void describe_zones(Form& file, std::vector<sky::ZoneRules>& zones);

}  // namespace almanac::config
