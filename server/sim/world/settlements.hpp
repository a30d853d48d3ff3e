// Founding, finding and reporting on settlements. A refused command has changed nothing.
#pragma once

#include <optional>
#include <string>

#include "server/sim/world/world.hpp"

namespace almanac::world {

struct Founding {
  std::string name;
  std::optional<sky::Position> near;  // the middle of the map if unset
  std::string owner;                  // empty for none
};

Result<Settlement> settle(World& world, const Founding& command);

// Like settle(), but for an operator: it also writes to the audit log.
Result<Settlement> found(World& world, const Author& author, const Founding& command);

// kSummary does not catch the settlement up, so listing settlements is quick even during a skip.
enum class Detail { kSummary, kNoChronicle, kAll };

play::SettlementReport report_on(World& world, const Settlement& settlement, Detail detail);

// By name, in any letter case.
Result<Settlement> find_settlement(const View& view, std::string_view typed);

}  // namespace almanac::world
