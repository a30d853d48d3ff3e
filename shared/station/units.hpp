// Turning a station's figures into degrees Celsius and millimetres.
#pragma once

#include <span>

#include "shared/station/station.hpp"

namespace almanac::station {

// From the letters that a title or a cell gives.
std::optional<Degrees> degrees_named(std::string_view unit);
std::optional<Depth> depth_named(std::string_view unit);

// The days hold the figures as they were written. With no unit they must be plausible as metric.
// Impossible ones are dropped, and this says how many.
Result<int> convert(std::span<Day> days, std::optional<Degrees> degrees,
                    std::optional<Depth> depth);

}  // namespace almanac::station
