// The world file's keys for crops, hardship, trials, finds and goals, with their ranges.
#pragma once

#include "shared/config/form.hpp"
#include "shared/config/settings.hpp"
#include "shared/weather/kinds.hpp"

namespace almanac::config {

void describe_stakes(Form& file, Settings& settings);

// Checks the events, biomes and kinds of weather that those tables name, and spells each as it is
// spelt where it is defined.
void resolve_stakes(Settings& settings, const sky::Kinds& kinds, std::vector<Problem>& problems);

}  // namespace almanac::config
