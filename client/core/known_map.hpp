// What a player's client knows of a world's own map: its heights and painted zones, as the server
// has read them on a grid. It is immutable, so a screen may keep it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "shared/sky/queries/map_scan.hpp"

namespace almanac::client {

struct KnownMap {
  sky::RadarGrid grid;
  sky::MapScan scan;
  std::shared_ptr<const std::vector<std::string>> zone_ids;  // by number; it has all of the scan's

  // Each gives the nearest box's.
  const std::string& zone_at(sky::Position position) const {
    return (*zone_ids)[raw(scan.zones[grid.index_at(position)])];
  }
  double height_at(sky::Position position) const {
    return scan.heights_m.empty() ? 0 : scan.heights_m[grid.index_at(position)];
  }
};

}  // namespace almanac::client
