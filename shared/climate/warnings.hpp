// Warnings about a climate that players would complain of, such as endless rain.
#pragma once

#include "shared/climate/report.hpp"

namespace almanac::climate {

std::vector<Warning> warnings_for(const sky::Zone& zone, const sky::Biome& biome,
                                  const Survey& seasons);

}  // namespace almanac::climate
