// Putting a backup in place of a world. Failures throw, and leave the world as it was.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/sim/game/state/records.hpp"

namespace almanac::storage {

// What has happened in the replaced world since the backup was made.
struct SinceBackup {
  sky::Date reached;
  std::vector<std::string> lost_settlements;
  std::vector<std::string> lost_players;
  std::vector<std::string> kept_bans;  // players who are banned there, and were not in the backup
  std::vector<world::AuditEntry> entries;  // oldest first. They stay in the audit log
};

struct Restored {
  sky::Date date;
  std::optional<std::filesystem::path> replaced;  // a copy of the file that was there
  std::optional<SinceBackup> since;  // unset unless that file is readable and is the same world
};

// Bans and the audit log are carried over from the replaced world. No server may be running on it.
Restored restore(const std::filesystem::path& backup, const std::filesystem::path& world,
                 UtcTime now);

}  // namespace almanac::storage
