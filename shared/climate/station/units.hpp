// Turning a station's figures into degrees Celsius and millimetres.
#pragma once

#include <span>

#include "shared/climate/station/station.hpp"

namespace almanac::station {

// Parses the unit that a column title or a cell gives.
std::optional<Degrees> degrees_named(std::string_view unit);
std::optional<Depth> depth_named(std::string_view unit);

// NOAA offers the same columns in three ways. It writes Fahrenheit in whole degrees beside
// hundredths of an inch, tenths as whole numbers, and metric figures with one decimal. This sets
// the units if they are plainly one of the first two.
void guess_units(std::span<const Day> days, std::optional<Degrees>& degrees,
                 std::optional<Depth>& depth);

// Converts the days in place from the file's units. With no unit given, the values must be
// plausible as metric. Drops impossible values and returns how many it dropped.
Result<int> convert(std::span<Day> days, std::optional<Degrees> degrees,
                    std::optional<Depth> depth);

}  // namespace almanac::station
