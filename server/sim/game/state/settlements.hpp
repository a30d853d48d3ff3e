// Founding, handing over, removing, finding and reporting on settlements. A refused command has
// changed nothing.
#pragma once

#include <optional>
#include <string>

#include "server/sim/game/state/game.hpp"

namespace almanac::game {

struct Founding {
  std::string name;
  std::optional<sky::Position> near;  // the middle of the map if unset
  std::string owner;                  // empty for none
};

Result<Settlement> settle(Game& game, const Founding& command);

// Like settle(), but for an operator: it also writes to the audit log.
Result<Settlement> found(Game& game, const world::Author& author, const Founding& command);

// The founder stays on as a member, unless they are banned.
Result<void> hand_over(Game& game, SettlementId id, const Player& heir);
// `settlement` must be a copy.
void remove_settlement(Game& game, const world::Author& author, const Settlement& settlement);

// kSummary does not catch the settlement up, so listing settlements is quick even during a skip.
enum class Detail { kSummary, kNoChronicle, kAll };

play::SettlementReport report_on(Game& game, const Settlement& settlement, Detail detail);

// By name, in any letter case.
Result<Settlement> find_settlement(const Directory& settlements, std::string_view typed);

}  // namespace almanac::game
