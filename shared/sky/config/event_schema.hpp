// The world file's keys for [[events]], with their ranges.
#pragma once

#include "shared/sky/config/form.hpp"
#include "shared/sky/config/settings.hpp"

namespace almanac::config {

void describe_events(Form& file, std::vector<RecurringEvent>& events,
                     const sky::Calendar& calendar);

// What the timeline needs of the events that bring weather on the game's clock.
std::vector<sky::EventWeatherRules> weather_on_calendar(const std::vector<RecurringEvent>& events);

}  // namespace almanac::config
