// What the lines above a file's header say about its station.
#pragma once

#include <string_view>

#include "shared/station/station.hpp"

namespace almanac::station {

// Fills in the name and the latitude, if the station lacks them and the text has them.
void read_preamble(std::string_view text, Station& station);

}  // namespace almanac::station
