// The operator's events that follow a real clock: those with utc_hour or local_time.
#pragma once

#include "server/sim/world/world.hpp"

namespace almanac::world {

// Fires the events and warnings that have come due since the last call, and forces their weather.
// An event that is over a minute late, because the server was down, follows its skip policy.
void fire_real_events(World& world);

}  // namespace almanac::world
