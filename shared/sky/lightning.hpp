// When and where lightning strikes. Each cell of the map makes one seeded draw every ten game
// minutes, which can strike only if its tile is under a storm at that time. The draws do not depend
// on the query, so any two queries agree where they overlap.
#pragma once

#include <string>
#include <vector>

#include "shared/weather/timeline.hpp"

namespace almanac::sky {

struct Strike {
  GameTime time;
  Position position;  // the north-west corner of a tile
  std::string zone_id;

  bool operator==(const Strike&) const = default;
};

// In order of time. Refuses an area and span that would take too long to search.
Result<std::vector<Strike>> lightning(const Timeline& timeline, const Rect& area, Interval span);

}  // namespace almanac::sky
