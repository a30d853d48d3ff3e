// The operator's events that follow a real clock: those with utc_hour or local_time.
#pragma once

#include "server/sim/sky/world.hpp"

namespace almanac::world {

// Fires the events and warnings that have come due since the last call, and keeps their weather
// scheduled. An event that is over a minute late, because the server was down, follows its skip
// policy.
void fire_real_events(World& world);

// Makes an override at a real instant for each event's next weather, and for any more within the
// horizon, so that forecasts have it.
void schedule_event_weather(World& world);

// Cancels what was scheduled for those of `old_events` that the rules in force have changed.
void withdraw_event_weather(World& world, const std::vector<config::RecurringEvent>& old_events);

// The same for every event, once the real time that it was scheduled by has proved wrong.
void withdraw_all_event_weather(World& world);

}  // namespace almanac::world
