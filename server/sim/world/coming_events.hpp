// What players may know of the calendar ahead.
#pragma once

#include <vector>

#include "server/sim/world/view.hpp"
#include "shared/sky/event.hpp"

namespace almanac::world {

inline constexpr std::size_t kMostComingEvents = 100;

// The next occurrence, within a year, of each season, each moon's new and full days and each of an
// operator's events, the soonest first. A day that is drawn by the seed stays secret until it is
// within `horizon`, as the weather does.
std::vector<sky::Event> coming_events(const View& view, GameDuration horizon);

}  // namespace almanac::world
