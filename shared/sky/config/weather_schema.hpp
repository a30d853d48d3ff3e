// The world file's keys for [weather] and [biomes], with their ranges.
#pragma once

#include "shared/sky/config/form.hpp"
#include "shared/sky/config/settings.hpp"

namespace almanac::config {

// `calendar` has the seasons, and takes weather.moon_cycle_days.
void describe_weather(Form& form, sky::WeatherRules& weather, sky::CalendarRules& calendar);

// The weather and the calendar must have been described first.
void describe_biomes(Form& form, Settings& settings);

}  // namespace almanac::config
