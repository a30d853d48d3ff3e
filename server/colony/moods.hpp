// What settlers feel, and the morale that it adds up to.
#pragma once

#include "server/colony/life.hpp"

namespace almanac::colony {

// A mood that is given again is refreshed, never stacked.
void give(const Life& life, Settler& settler, Mood mood);
void give_all(const Life& life, Mood mood);

void fade_moods(Colony& colony);
void feel_weather(const Life& life);
void feel_needs(const Life& life);
void add_up_morale(const Life& life);

int mean_morale(const Colony& colony);

}  // namespace almanac::colony
