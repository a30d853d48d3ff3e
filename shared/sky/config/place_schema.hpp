// The world file's [[places]]: their keys, and their checks against the rest of the file.
#pragma once

#include "shared/sky/config/form.hpp"
#include "shared/sky/config/settings.hpp"
#include "shared/sky/kinds/kinds.hpp"

namespace almanac::config {

void describe_places(Form& file, Settings& settings);
void check_places(const Settings& settings, const sky::Kinds& kinds,
                  std::vector<Problem>& problems);

}  // namespace almanac::config
