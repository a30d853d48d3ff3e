// Who settlers are: their names, their skills and how fast they work.
#pragma once

#include "server/colony/life.hpp"

namespace almanac::colony {

// Takes the role that is most needed, and has a talent for it.
Settler& add_settler(const Life& life, TilePos position);

int work_per_tick(const Life& life, const Settler& settler, Skill skill);
void learn(const Life& life, Settler& settler, Skill skill, int experience);

}  // namespace almanac::colony
