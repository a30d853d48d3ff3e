// What the lines above a file's header say about its station.
#pragma once

#include <string_view>

#include "shared/climate/station/station.hpp"

namespace almanac::station {

// Fills in the name and the latitude, if the station lacks them and the text has them.
void read_preamble(std::string_view text, Station& station);

// The unit in a line such as "T2M_MAX  Highest temperature (C)" that explains the column, in
// lower-case letters. Empty if there is none.
std::string unit_in_legend(std::string_view text, std::string_view title);

}  // namespace almanac::station
