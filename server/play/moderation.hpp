// What an operator can do to a player. A refused command has changed nothing.
#pragma once

#include "server/play/game.hpp"

namespace almanac::play {

struct Sanction {
  std::string name;
  std::string reason;  // shown to the player; may be empty
};

// Each gives the player as they are afterwards.
Result<world::Player> kick(world::World& world, Game& game, const world::Author& author,
                           const Sanction& command);
Result<world::Player> ban(world::World& world, Game& game, const world::Author& author,
                          const Sanction& command, bool banned);

// Frees the name for the next client that asks for it. With `wipe`, that client starts as a
// newcomer.
Result<world::Player> reset(world::World& world, Game& game, const world::Author& author,
                            std::string_view name, bool wipe);

}  // namespace almanac::play
