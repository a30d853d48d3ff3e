// Generated worlds with calendars, kinds and festivals of their own, for property tests.
#pragma once

#include "tests/support/worlds.hpp"

namespace almanac::test {

// The same `lengths` always gives a calendar of the same lengths, so one such world can be reloaded
// as another. `chance` picks the rest. The zones are "fen" and, in the south, "peak".
config::Settings made_world(std::uint64_t lengths, Chance& chance);

// Two times in three, it turns on fronts that are small enough to vary over those zones.
config::Settings with_made_fronts(config::Settings settings, Chance& chance);

// One time in two, it gives the world's zones many cyclones, scripted figures and years that
// differ.
config::Settings with_made_storms(config::Settings settings, Chance& chance);

}  // namespace almanac::test
