// Finds: goods that lie on a plot for a while after some weather. They follow from the timeline, so
// only the gathering of one is stored.
#pragma once

#include "server/sim/game/land/generate.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::land {

struct Found {
  int index = 0;  // of its tile
  terrain::Feature feature = terrain::Feature::kNone;
  int amount = 0;

  bool operator==(const Found&) const = default;
};

// What the weather before `hour` has left on the plot, whatever else stands on those tiles.
std::vector<Found> finds_on(terrain::PlotId plot, const Tiles& tiles,
                            const std::vector<config::Find>& rules, const sky::Timeline& timeline,
                            GameTime hour);

}  // namespace almanac::land
