// How the changed tiles of a plot grow, refill or burn out under the weather. Growth is
// summed in integers over weather spells, so any step size gives the same plot.
#pragma once

#include "server/sim/game/land/thing.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::land {

// The time of day at which sources refill.
inline constexpr GameDuration kDawn = 6 * kHour;

// Simulates the plot from `plot.at` up to `now`, leaving out the timeline's gaps and its rest.
void catch_up(PlotRecord& plot, const sky::Timeline& timeline, GameTime now);

// Converts the thing's progress to a terrain::Tile level.
int level_of(const Thing& thing);

}  // namespace almanac::land
