// Carrying out a task: a tick goes either to walking there or to doing it.
#pragma once

#include "server/colony/life.hpp"

namespace almanac::colony {

// The tiles that a settler stood on in one tick, from the first to the last.
using Trail = std::vector<TilePos>;

void carry_on(const Life& life, Settler& settler, Trail& trail);

}  // namespace almanac::colony
