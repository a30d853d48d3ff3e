// What a settlement builds: its owner's queue first, and otherwise what it lacks.
#pragma once

#include "server/colony/life.hpp"

namespace almanac::colony {

std::optional<play::BuildOrder> next_building(const Life& life);

// What the stock lacks for it.
terrain::Goods lacking_for_building(const Life& life);

// Pays for the next building and marks out its site, once no other is unfinished.
void begin_building(const Life& life);

// Adds work to a site, for a settler or for the owner. True if that finished it.
bool raise(const Life& life, TilePos site, int work);

}  // namespace almanac::colony
