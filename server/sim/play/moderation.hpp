// What an operator can do to a player. A refused command has changed nothing.
#pragma once

#include <span>
#include "server/sim/play/session_manager.hpp"

namespace almanac::play {

struct ModerationCommand {
  std::string name;
  std::string reason;  // shown to the player; may be empty
};

// Each command returns the updated player.
Result<world::Player> kick(world::World& world, SessionManager& sessions,
                           const world::Author& author, const ModerationCommand& command);

// A ban also keeps out the other names of the player's named invitation.
Result<world::Player> ban(world::World& world, SessionManager& sessions,
                          const world::Author& author, const ModerationCommand& command,
                          bool banned);

// The other names that a ban on this player would keep out, or that lifting it would let in.
std::vector<world::Player*> affected_by_ban(world::Roster& roster, const world::Player& player,
                                            bool banned);

// Frees the name for the next client that asks for it. With `wipe`, that client starts as a
// newcomer.
Result<world::Player> reset(world::World& world, SessionManager& sessions,
                            const world::Author& author, std::string_view name, bool wipe);

// Whom a deletion would remove. A player who is banned or owns a settlement is kept, because
// whoever took the name next would escape the ban or inherit the settlement.
struct Deletion {
  std::vector<world::Player*> players;
  int kept = 0;
};
Result<Deletion> plan_deletion(world::World& world, std::string_view name);
Deletion plan_deletion(world::World& world, RealDuration away_for);

// `why` is for the audit log, and may be empty.
void delete_players(world::World& world, SessionManager& sessions, const world::Author& author,
                    std::span<world::Player* const> players, const std::string& why);

}  // namespace almanac::play
