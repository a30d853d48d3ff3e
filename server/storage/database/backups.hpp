// Backing up a world. Failures throw, and leave nothing half written.
#pragma once

#include <filesystem>

#include "server/storage/database/temporary_copy.hpp"
#include "shared/sky/time/time.hpp"

namespace SQLite {
class Database;
}

namespace almanac::storage {

// The "backups" folder beside the world's database file.
std::filesystem::path backups_folder(const std::filesystem::path& world);

// Returns "KIND-20270101T120000.000Z.db" in the backups folder, and creates the folder if needed.
std::filesystem::path backup_path(const std::filesystem::path& world, std::string_view kind,
                                  UtcTime now);

// A new file name for a copy that is made only to be sent. It marks the copy as this world's, since
// other servers may share the temporary folder.
std::string outgoing_name(const std::filesystem::path& world);

// Each copies all committed data to one file that only its owner can read, and checks its
// integrity.
void copy_database(SQLite::Database& source, const std::filesystem::path& to);
void copy_database(SQLite::Database& source, const TemporaryCopy& to);

// Removes the unfinished files that a killed server has left of this world. None may be running.
void remove_drafts(const std::filesystem::path& world);

}  // namespace almanac::storage
