// Days with no figure for precipitation, in a file that also says whether any was seen. Many of
// GSOD's stations report an amount only when something fell, so leaving these days out would leave
// only the wet ones.
#pragma once

#include <span>

#include "shared/climate/station/station.hpp"

namespace almanac::station {

// Whether GSOD's FRSHTT shows rain, snow or hail. Unset if the cell is not such a code.
std::optional<bool> saw_precipitation(std::string_view frshtt);

// Makes a day dry if it has no figure and nothing was seen to fall, and returns notes for the user.
// The three spans have one entry for each day.
std::vector<std::string> settle_unreported(std::span<Day> days,
                                           std::span<const std::chrono::sys_days> dates,
                                           std::span<const std::optional<bool>> seen);

}  // namespace almanac::station
