// The world file's keys for [[cyclones]], and their checks.
#pragma once

#include "shared/sky/config/form.hpp"
#include "shared/sky/config/settings.hpp"
#include "shared/sky/kinds/kinds.hpp"

namespace almanac::config {

void describe_cyclones(Form& file, Settings& settings);
void check_cyclones(const Settings& settings, const sky::Kinds& kinds,
                    std::vector<Problem>& problems);

}  // namespace almanac::config
