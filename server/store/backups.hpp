// Copies of a world, and putting one back. Failures throw, and leave nothing half written.
#pragma once

#include <filesystem>
#include <optional>

#include "shared/sky/time.hpp"

namespace SQLite {
class Database;
}

namespace almanac::store {

// Beside the world's file.
std::filesystem::path backups_folder(const std::filesystem::path& world);

// "KIND-20270101T120000.000Z.db" in that folder, which is made if need be.
std::filesystem::path backup_path(const std::filesystem::path& world, std::string_view kind,
                                  UtcTime now);

// A checked copy of all that is committed, in one file that only its owner can read.
void copy_database(SQLite::Database& source, const std::filesystem::path& to);

// No server is running on `world`. Gives where the world that was there has been kept, if one was.
std::optional<std::filesystem::path> restore(const std::filesystem::path& backup,
                                             const std::filesystem::path& world, UtcTime now);

}  // namespace almanac::store
