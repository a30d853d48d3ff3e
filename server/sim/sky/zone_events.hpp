// Derives a zone's events from readings of its sky, each with the time until which it cannot
// change. Band and day phase are sampled on the whole minute, so that their events do not depend on
// how the clock was stepped.
#pragma once

#include <map>
#include <vector>

#include "shared/sky/queries/zone_news.hpp"
#include "shared/sky/time/sun.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::world {

struct Reading {
  sky::Kind kind;
  sky::Band band = sky::Band::kMild;
  std::optional<sky::DayPhase> day_phase;   // unset for a zone that has the world's
  std::map<GameTime, sky::Weather> storms;  // those that begin within the warning time
  GameTime holds_until;  // nothing above changes before this, unless the timeline does
};

// Looks ahead by up to `reach`, which is a whole number of minutes.
Reading read_zone(const sky::Timeline& timeline, const sky::Zone& zone, GameTime time,
                  GameDuration reach);

// Appends an event for each difference.
void report_changes(const sky::Zone& zone, const Reading& before, const Reading& after,
                    GameTime time, std::vector<sky::Event>& events);

}  // namespace almanac::world
