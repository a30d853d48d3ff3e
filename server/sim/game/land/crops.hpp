// How a crop lives and dies, unless it is plain (see growth.hpp). On each full hour it takes the
// weather of that moment on its own tile, so any step size gives the same crop. A warning is this
// same rule, run ahead on a copy.
#pragma once

#include "server/sim/game/land/thing.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::land {

Thing sown(const terrain::CropKind& kind, PlayerId planter);

// Lives through the full hours after the start of `span`, up to and including its end. The span
// must lie within one revision.
void grow_crops(PlotRecord& plot, const sky::Timeline& timeline, Interval span);

}  // namespace almanac::land
