// Brings a replica's overrides up to date from a timeline.
#pragma once

#include "shared/sky/replica/document.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::sky {

enum class Past { kKept, kRewritten };

// Most changes leave the weather before `since` alone, and cost no more for a long history. That
// moment must not go back from one call to the next, unless the past was rewritten in between.
Result<Past> change_overrides(Overrides& overrides, const TimelineDocument& document,
                              GameTime since);

}  // namespace almanac::sky
