// A settlement in the terms that clients are told.
#pragma once

#include "server/colony/living_colony.hpp"

namespace almanac::colony {

// Sets the figures that a list of settlements shows.
void summarise(const LivingColony& living, const config::Settings& rules,
               play::SettlementReport& report);

// Sets the rest, but for who and where the settlement is, and its chronicle.
void detail(const Life& life, play::SettlementReport& report);

play::SeenSettler as_seen(const LivingColony& living, std::size_t number);

}  // namespace almanac::colony
