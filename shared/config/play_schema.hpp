// The world file's keys for the land and the game, with their ranges.
#pragma once

#include "shared/config/form.hpp"
#include "shared/config/settings.hpp"

namespace almanac::config {

// These keys stand in a biome's table.
void describe_ground(Form& biome, Ground& ground);

void describe_game(Form& file, Settings& settings);

}  // namespace almanac::config
