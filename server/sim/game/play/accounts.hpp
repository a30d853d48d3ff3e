// Player accounts: claiming a name, signing in again, and where a new player starts.
#pragma once

#include <functional>
#include <string>

#include "server/sim/game/state/game.hpp"

namespace almanac::play {

inline constexpr std::size_t kMaxAccounts = 100'000;

struct Credentials {
  std::string name;
  std::string token_hash;
  game::Invitation invitation;  // the named one that let the client in, if any
  std::string beside;           // the player next to whom a newcomer starts, if any
  // Asked last, before a name is added. It may refuse a client that has added too many.
  std::function<Result<void>()> admit_new_name;
};

// Returns the player with this name, creating one if the name is free. A refusal changes nothing.
Result<game::Player*> sign_in(game::Game& game, const Credentials& credentials);

// If no player has this name, the refusal suggests a similar one.
Result<game::Player*> find_player(game::Game& game, std::string_view name);

// Gives the player a newcomer's place, needs and pack.
void start_over(game::Game& game, game::Player& player, const game::Player* beside = nullptr);

}  // namespace almanac::play
