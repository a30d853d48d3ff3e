// Events that depend only on the clock: days, seasons, years, moon phases and an operator's
// recurring events. They are counted by arithmetic, so a skip of any length costs the same.
#pragma once

#include <vector>

#include "server/sim/sky/view.hpp"
#include "shared/sky/queries/event.hpp"

namespace almanac::world {

// Returns one entry for each event that occurs in (after, through], dated `through` and with the
// number of occurrences. Skip policies are not applied.
std::vector<sky::Event> calendar_events(const View& view, GameTime after, GameTime through);

// The first time after `after` at which there may be a calendar event.
GameTime next_calendar_event(const config::Settings& settings, GameTime after);

// Whether the event is still sent when a skip jumps over it.
bool survives_skip(const config::Settings& settings, const sky::Event& event);

// What clients are sent for an operator's event, and before it.
sky::Event occurrence_of(const config::RecurringEvent& event, GameTime now, std::int64_t count);
sky::Event warning_of(const config::RecurringEvent& event, GameTime now,
                      std::chrono::milliseconds due_in, std::string_view day = "");

}  // namespace almanac::world
