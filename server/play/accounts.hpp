// Claiming a name, coming back to it, and where a newcomer starts.
#pragma once

#include <string>

#include "server/world/world.hpp"

namespace almanac::play {

inline constexpr std::size_t kMaxAccounts = 100'000;

// The player behind a name, who is new if the name is free. A refusal has changed nothing.
Result<world::Player*> sign_in(world::World& world, std::string_view name,
                               const std::string& token_hash);

// With a suggestion if there is none.
Result<world::Player*> find_player(world::World& world, std::string_view name);

// Gives the player a newcomer's place, needs and pack.
void start_over(world::World& world, world::Player& player);

}  // namespace almanac::play
