// The date, the moons and the weather in one line, the same in every front end.
#pragma once

#include <limits>
#include <string>

#include "client/core/units.hpp"
#include "shared/sky/queries/sky.hpp"

namespace almanac::client {

// "Summer, year 2 · Full moon · Day 15, 15:00 · Rain · 26°C". To fit into `width` columns, the
// moons, the season and the year give way to the hour and the weather.
std::string clock_line(const sky::Sky& sky, Units units = {},
                       int width = std::numeric_limits<int>::max(), bool with_moons = true);

// "Full moon", or with several "Pale full, Ember waning crescent". Empty with none.
std::string describe_moons(const sky::Date& date);

// "Day 15" or "Reaping 10".
std::string short_day(const sky::Date& date);

}  // namespace almanac::client
