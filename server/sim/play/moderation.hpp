// What an operator can do to a player. A refused command has changed nothing.
#pragma once

#include "server/sim/play/session_manager.hpp"

namespace almanac::play {

struct ModerationCommand {
  std::string name;
  std::string reason;  // shown to the player; may be empty
};

// Each command returns the updated player.
Result<world::Player> kick(world::World& world, SessionManager& sessions,
                           const world::Author& author, const ModerationCommand& command);
Result<world::Player> ban(world::World& world, SessionManager& sessions,
                          const world::Author& author, const ModerationCommand& command,
                          bool banned);

// Frees the name for the next client that asks for it. With `wipe`, that client starts as a
// newcomer.
Result<world::Player> reset(world::World& world, SessionManager& sessions,
                            const world::Author& author, std::string_view name, bool wipe);

}  // namespace almanac::play
