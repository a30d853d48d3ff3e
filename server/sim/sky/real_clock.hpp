// Keeps a world in step with real time. One tick is begin_tick(), World::simulate_toward() the time
// that it returns, and end_tick().
#pragma once

#include "server/sim/sky/world.hpp"

namespace almanac::world {

// Returns the game time that is due. If the clock has fallen far behind, this accepts a skip
// instead, which the caller carries out like any other move.
GameTime begin_tick(World& world, const ClockReading& reading);

// Fires the events, announcements and overrides whose real instant has come.
void end_tick(World& world);

// Reads the wall clock at startup. Under `policy`, the time since the last save may be caught up
// on.
void note_downtime(World& world, UtcTime system, config::Downtime policy);

// Accepts a skip, and records it in the audit log, if the clock has downtime to catch up on or is
// over a real minute behind its anchor.
void skip_if_behind(World& world);

}  // namespace almanac::world
