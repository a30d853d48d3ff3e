// Backing up and restoring a world. Failures throw, and leave nothing half written.
#pragma once

#include <filesystem>
#include <optional>

#include "shared/time/time.hpp"

namespace SQLite {
class Database;
}

namespace almanac::storage {

// The "backups" folder beside the world's database file.
std::filesystem::path backups_folder(const std::filesystem::path& world);

// Returns "KIND-20270101T120000.000Z.db" in the backups folder, and creates the folder if needed.
std::filesystem::path backup_path(const std::filesystem::path& world, std::string_view kind,
                                  UtcTime now);

// Copies all committed data to one file that only its owner can read, and checks its integrity.
void copy_database(SQLite::Database& source, const std::filesystem::path& to);

// Replaces `world` with the backup. No server may be running on it. Returns the path at which the
// replaced database was kept, if there was one.
std::optional<std::filesystem::path> restore(const std::filesystem::path& backup,
                                             const std::filesystem::path& world, UtcTime now);

}  // namespace almanac::storage
