// What an operator can do to a player. A refused command has changed nothing.
#pragma once

#include <span>
#include "server/sim/game/play/session_manager.hpp"

namespace almanac::play {

struct ModerationCommand {
  std::string name;
  std::string reason;  // shown to the player; may be empty
};

// Each command returns the updated player.
Result<game::Player> kick(game::Game& game, SessionManager& sessions, const world::Author& author,
                          const ModerationCommand& command);

// A ban also keeps out the other names of the player's named invitation.
Result<game::Player> ban(game::Game& game, SessionManager& sessions, const world::Author& author,
                         const ModerationCommand& command, bool banned);

// The other names that a ban on this player would keep out, or that lifting it would let in.
std::vector<game::Player*> affected_by_ban(game::Roster& roster, const game::Player& player,
                                           bool banned);

// Frees the name for the next client that asks for it. With `wipe`, that client starts as a
// newcomer.
Result<game::Player> reset(game::Game& game, SessionManager& sessions, const world::Author& author,
                           std::string_view name, bool wipe);

// Whom a deletion would remove. A player who is banned or owns a settlement is kept, because
// whoever took the name next would escape the ban or inherit the settlement.
struct Deletion {
  std::vector<game::Player*> players;
  int kept = 0;
};
Result<Deletion> plan_deletion(game::Game& game, std::string_view name);
Deletion plan_deletion(game::Game& game, RealDuration away_for);

// `why` is for the audit log, and may be empty.
void delete_players(game::Game& game, SessionManager& sessions, const world::Author& author,
                    std::span<game::Player* const> players, const std::string& why);

}  // namespace almanac::play
