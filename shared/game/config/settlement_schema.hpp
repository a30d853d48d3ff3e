// The world file's tables for settlements and their water.
#pragma once

#include "shared/game/config/game_settings.hpp"
#include "shared/sky/config/form.hpp"

namespace almanac::config {

void describe_settlements(Form& file, GameSettings& settings, const sky::CalendarRules& calendar);

}  // namespace almanac::config
