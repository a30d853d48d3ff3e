// Revels, and the four anchors of the year that call for one.
#pragma once

#include "server/colony/life.hpp"

namespace almanac::colony {

// The window that is open now, or else the next.
play::Anchor next_anchor(const Life& life);

// What is missing for a revel, as in "a feast hall and 3 more food". Empty if one could begin.
std::string revel_needs(const Life& life);

// Nothing is missing for it.
void begin_revel(const Life& life);

// Carries a revel on, begins one for an anchor, and mourns an anchor that has gone by.
void hold_revels(const Life& life);

std::optional<play::RevelPhase> revel_phase(const Life& life);

}  // namespace almanac::colony
