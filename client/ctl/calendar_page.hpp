// A stretch of a world's calendar, with its seasons, moons and events, as text and as JSON.
#pragma once

#include <optional>
#include <string>

#include "shared/sky/config/settings.hpp"
#include "shared/wire/json/json.hpp"

namespace almanac::ctl {

struct CalendarPage {
  config::Settings settings;
  std::optional<Seed> seed;  // without it, an event on a range of days shows as that range
  GameTime now;
  Interval span;  // whole months
};

// The month that holds a moment. In a calendar with no months, that is its season.
Interval month_span(const sky::Calendar& calendar, GameTime time);

// A grid for each month, and under it a list of what happens.
std::string to_text(const CalendarPage& page);

// An entry for each day.
wire::Json to_json(const CalendarPage& page);

}  // namespace almanac::ctl
