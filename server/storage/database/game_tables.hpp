// The game's records as rows. The caller owns the transaction.
#pragma once

#include "server/sim/game/state/records.hpp"
#include "server/storage/database/sql.hpp"

namespace almanac::storage {

game::SavedGame read_game(SQLite::Database& connection);
void write_record(StatementCache& run, const game::Record& record);

}  // namespace almanac::storage
