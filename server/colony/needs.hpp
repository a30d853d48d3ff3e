// What settlers lose with time, and what they take from the ground around them.
#pragma once

#include "server/colony/life.hpp"

namespace almanac::colony {

void decay_needs(const Life& life);
void forage(const Life& life);

// Beauty and inspiration.
void take_in_surroundings(const Life& life);

int beauty_of(const Life& life, const terrain::Tile& tile);

// Whether there is food beyond what is kept back for the next revel and for the winter.
bool has_food_to_spare(const Life& life);

}  // namespace almanac::colony
