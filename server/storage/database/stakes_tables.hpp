// The tables of crops, of goods that have no column, and of what a settlement has at stake.
#pragma once

#include "server/sim/game/state/records.hpp"
#include "server/storage/database/sql.hpp"

namespace almanac::storage {

// Each of these goes with the writing of the record's own row.
void write_crops(StatementCache& run, const land::PlotRecord& plot);
void write_carried(StatementCache& run, const game::Player& player);
void write_stakes(StatementCache& run, const settlement::SettlementState& state);

// Adds them all to a world whose other tables have been read.
void read_stakes(SQLite::Database& connection, game::SavedGame& saved);

}  // namespace almanac::storage
