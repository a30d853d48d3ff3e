// A world's records as rows of the tables in migrations/. The caller owns the transaction.
#pragma once

#include <vector>

#include "server/sim/game/state/records.hpp"

namespace SQLite {
class Database;
}

namespace almanac::storage {

void write_new_world(SQLite::Database& connection, const game::Saved& saved);
void write_changes(SQLite::Database& connection, const game::Changes& all, std::size_t kept_events);

game::Saved read_world(SQLite::Database& connection);
std::vector<sky::Event> read_events(SQLite::Database& connection, std::size_t most);
std::vector<world::Reply> read_replies(SQLite::Database& connection);
std::vector<world::AuditEntry> read_audit(SQLite::Database& connection, std::int64_t before_id,
                                          std::size_t most);

}  // namespace almanac::storage
