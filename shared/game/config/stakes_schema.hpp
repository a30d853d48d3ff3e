// The world file's keys for crops, hardship, trials, finds and goals, with their ranges.
#pragma once

#include "shared/game/config/game_settings.hpp"
#include "shared/sky/config/form.hpp"
#include "shared/sky/kinds/kinds.hpp"

namespace almanac::config {

void describe_stakes(Form& file, GameSettings& settings);

// Checks the events, biomes and kinds of weather that those tables name, and spells each as it is
// spelt where it is defined.
void resolve_stakes(GameSettings& settings, const sky::SkyConfig& rules, const sky::Kinds& kinds,
                    std::vector<Problem>& problems);

}  // namespace almanac::config
