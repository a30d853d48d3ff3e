// The snow that lies on the ground. It follows from the timeline like everything else, so it builds
// and melts where nobody is looking. docs/roll.md has the arithmetic.
#pragma once

#include "shared/sky/timeline/timeline.hpp"

namespace almanac::sky {

inline constexpr Micro kMaxSnowCm{200};

// It changes on the quarter of an hour, and never depends on later weather. `zone` is from the
// rules in force at `time`.
Micro snow_depth_cm(const Timeline& timeline, const Zone& zone, GameTime time);

}  // namespace almanac::sky
