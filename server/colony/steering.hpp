// An owner's orders. Each gives a sentence for the owner; a refused one has changed nothing.
#pragma once

#include "server/colony/life.hpp"

namespace almanac::colony {

Result<std::string> queue_building(const Life& life, const play::BuildOrder& order);

// `place` counts from 1. With none, the last order goes.
Result<std::string> cancel_building(const Life& life, std::optional<int> place);

// By the settler's name in any letter case, or a start of it that only one name has.
Result<std::string> assign_role(const Life& life, std::string_view typed, Role role);

// That tile, or else the `count` tiles of young forest nearest to the middle.
Result<std::string> mark_clearings(const Life& life, std::optional<TilePos> tile, int count);
Result<std::string> spare_forest(const Life& life);

Result<std::string> call_revel(const Life& life);

}  // namespace almanac::colony
