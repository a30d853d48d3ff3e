// Compositions: inspiration starts them, and morale gives them depth.
#pragma once

#include "server/colony/life.hpp"

namespace almanac::colony {

// Whether there is a workshop, and the next revel lacks new pieces.
bool wants_music(const Life& life);

// Whether the settler has a piece in hand, or the inspiration to start one.
bool is_inspired(const Life& life, const Settler& settler);

// One tick's composing. True if that finished the piece.
bool compose(const Life& life, Settler& settler);

}  // namespace almanac::colony
