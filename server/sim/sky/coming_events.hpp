// What players may know of the calendar ahead.
#pragma once

#include <vector>

#include "server/sim/sky/view.hpp"
#include "shared/sky/queries/event.hpp"

namespace almanac::world {

inline constexpr std::size_t kMostComingEvents = 100;

// The next occurrence, within a year, of each season, each moon's new and full days and each of an
// operator's events, the soonest first. A day that is drawn by the seed stays secret until it is
// within `horizon`, as the weather does.
std::vector<sky::Event> coming_events(const View& view, GameDuration horizon);

struct UnderWay {
  sky::Event event;
  GameTime end;  // of its weather, or else of its day
};

// The events on the game's calendar that have begun and not ended, apart from plain daily ones.
std::vector<UnderWay> events_under_way(const View& view);

}  // namespace almanac::world
