// The tables of crops, of goods that have no column, and of what a settlement has at stake.
#pragma once

#include "server/sim/world/records.hpp"
#include "server/storage/database/sql.hpp"

namespace almanac::storage {

// Each of these goes with the writing of the record's own row.
void write_crops(StatementCache& run, const land::PlotRecord& plot);
void write_carried(StatementCache& run, const world::Player& player);
void write_stakes(StatementCache& run, const settlement::SettlementState& state);

// Adds them all to a world whose other tables have been read.
void read_stakes(SQLite::Database& connection, world::SavedWorld& saved);

}  // namespace almanac::storage
