// The schema's versions: the files in migrations/, applied in order and never undone.
#pragma once

namespace SQLite {
class Database;
}

namespace almanac::storage {

// Throws unless this is an Almanac world that this release can read. Writes nothing.
void check_is_ours(SQLite::Database& connection);

// Applies each missing migration in a transaction of its own.
void migrate(SQLite::Database& connection);
bool needs_migration(SQLite::Database& connection);

}  // namespace almanac::storage
