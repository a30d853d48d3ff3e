// A scan of the map as the C and the C++ interface give it.
#pragma once

#include <cmath>
#include <span>

#include "shared/sky/queries/map_scan.hpp"

namespace almanac::kit {

// Each array is empty, or has room for the whole scan.
inline void write_map(const sky::MapScan& scan, std::span<std::int32_t> heights_m,
                      std::span<std::int32_t> zones) {
  for (std::size_t i = 0; i < heights_m.size(); ++i)
    heights_m[i] =
        scan.heights_m.empty() ? 0 : static_cast<std::int32_t>(std::lround(scan.heights_m[i]));
  for (std::size_t i = 0; i < zones.size(); ++i) zones[i] = raw(scan.zones[i]);
}

}  // namespace almanac::kit
