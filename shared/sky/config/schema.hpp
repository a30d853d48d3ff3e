// Every key of a world file, with its range.
#pragma once

#include "shared/sky/config/form.hpp"
#include "shared/sky/config/settings.hpp"

namespace almanac::config {

void describe_world(Form& file, Settings& settings);
void describe_zones(Form& file, std::vector<sky::ZoneRules>& zones);
void describe_events(Form& file, Settings& settings);

// `calendar` has the seasons, and takes weather.moon_cycle_days.
void describe_weather(Form& form, sky::WeatherRules& weather, sky::CalendarRules& calendar);
// The weather and the calendar must have been described first.
void describe_biomes(Form& form, Settings& settings);

// What the timeline needs of the events that bring weather on the game's clock.
std::vector<sky::EventWeatherRules> weather_on_calendar(const std::vector<RecurringEvent>& events);

}  // namespace almanac::config
