// The events that follow from a clock alone: days, seasons, years, the moon, and an operator's
// daily ones. They are counted by arithmetic, so a skip of any length costs the same.
#pragma once

#include <vector>

#include "shared/config/settings.hpp"
#include "shared/sky/event.hpp"

namespace almanac::world {

// One event, dated `through`, for each that falls after `after` and up to `through`, with how
// often it does. Skip policies are not applied.
std::vector<sky::Event> calendar_events(const config::Settings& settings, GameTime after,
                                        GameTime through);

// The first moment after `after` at which there is such an event.
GameTime next_calendar_event(const config::Settings& settings, GameTime after);

// Whether a skip that crosses the event sends it.
bool survives_skip(const config::Settings& settings, const sky::Event& event);

// The same for events at a UTC hour, dated `now`. One that is over a minute late, because the
// server was down, follows its skip policy.
std::vector<sky::Event> utc_events(const config::Settings& settings, UtcTime after, UtcTime through,
                                   GameTime now);

}  // namespace almanac::world
