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

// Refuses a player who is banned or owns a settlement, because whoever took the name next would
// escape the ban or inherit the settlement.
Result<std::string> delete_player(world::World& world, SessionManager& sessions,
                                  const world::Author& author, std::string_view name,
                                  bool is_dry_run);

struct Absentees {
  static constexpr std::size_t kMostAtOnce = 1'000;
  std::vector<std::string> deleted;
  int matching = 0;  // with those that are left for another call
  int kept = 0;      // because they are banned or own a settlement
};
Absentees delete_absentees(world::World& world, const world::Author& author, RealDuration away_for,
                           bool is_dry_run);

}  // namespace almanac::play
