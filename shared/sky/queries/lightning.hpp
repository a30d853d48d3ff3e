// When and where lightning strikes. Each cell of the map makes one seeded draw every ten game
// minutes, which can strike only if its tile is under a storm at that time. The draws do not depend
// on the query, so any two queries agree where they overlap.
#pragma once

#include <string>
#include <vector>

#include <cstdint>
#include <optional>
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::sky {

struct Strike {
  GameTime time;
  Position position;  // the north-west corner of a tile
  std::string zone_id;

  bool operator==(const Strike&) const = default;
};

// Where a search has got to: the span that is left, and how many cells of its first slot are done.
struct LightningCursor {
  Interval span;
  std::int64_t cell = 0;
};

struct LightningPage {
  std::vector<Strike> strikes;  // in order of time
  std::optional<LightningCursor> rest;
};

// Both the work and the size of a page are bounded.
Result<LightningPage> lightning_page(const Timeline& timeline, const Rect& area,
                                     LightningCursor from);

// Every page, for an area and a span that are known to be small.
Result<std::vector<Strike>> lightning(const Timeline& timeline, const Rect& area, Interval span);

}  // namespace almanac::sky
