// The cyclones that one revision's rules give, and those that have been sent.
#pragma once

#include "shared/sky/timeline/timeline.hpp"

namespace almanac::sky {

// Natural cyclones are worked out for so much time at once.
inline constexpr GameDuration kStormStretch = 4 * kDay;

// Those that live during the stretch that a moment lies in. A narrower one comes later, and wins.
std::shared_ptr<const StormList> natural_storms_around(const CompiledSky& rules,
                                                       TimelineCache& cache, GameTime time);

// All that live at any moment of a short span, as if the rules held throughout; the narrowest last.
StormList storms_during(const CompiledSky& rules, const Overrides& overrides, TimelineCache& cache,
                        Interval span);

inline StormList storms_during(const Timeline& timeline, Interval span) {
  return storms_during(timeline.rules_at(span.start), timeline.overrides, *timeline.cache, span);
}

// Where a cyclone may make the sky differ within a cell, during the hour that a moment lies in.
std::vector<Rect> storm_areas(const Timeline& timeline, GameTime time);

// For any cover but kOutside.
Weather storm_weather(const Kinds& kinds, const Storm& storm, StormPart cover);

}  // namespace almanac::sky
