// How a crop lives and dies, unless it is plain (see growth.hpp). On each full hour it takes the
// weather of that moment on its own tile, so any step size gives the same crop. A warning is this
// same rule, run ahead on a copy.
#pragma once

#include "server/sim/game/land/thing.hpp"
#include "shared/game/config/play_settings.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::land {

// How much of its usual food a crop of that kind gives on this soil.
int yield_percent(const Soil& soil, std::string_view crop, const config::FarmingSettings& rules);

// What stands on `ground` once it is sown.
Thing sown(const terrain::CropKind& kind, PlayerId planter, const Thing& ground,
           const config::FarmingSettings& rules);
// What is left once a crop is taken away. Only a harvest tires the soil, or rests it from another
// kind.
Thing reaped(const Thing& crop, const config::FarmingSettings& rules);

void cover(Crop& crop, const config::FarmingSettings& rules);

// Lives through the full hours after the start of `span`, up to and including its end. The span
// must lie within one revision.
void grow_crops(PlotRecord& plot, const sky::Timeline& timeline, Interval span);

}  // namespace almanac::land
