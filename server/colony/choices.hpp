// How a settler decides what to do: urgent needs, a revel, the night and foul weather come first,
// then meals, then the work of their role, then any other work, then leisure.
#pragma once

#include "server/colony/life.hpp"

namespace almanac::colony {

void choose_task(const Life& life, Settler& settler);

bool is_night(const Life& life);

// Whether it is too foul to work outdoors.
bool is_foul(const Life& life);

}  // namespace almanac::colony
