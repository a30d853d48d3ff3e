// Reads and writes a settlement's state as table rows, and a plot's water as one column. The caller
// owns the transaction.
#pragma once

#include "server/sim/game/land/water.hpp"
#include "server/sim/game/settlement/state.hpp"
#include "server/storage/database/sql.hpp"

namespace almanac::storage {

// `state.chronicle` needs to hold only the entries that have not been written yet.
void write_settlement_state(StatementCache& run, const settlement::SettlementState& state);

// In order of id.
std::vector<settlement::SettlementState> read_settlement_states(SQLite::Database& connection);

// Stored as JSON, so that an SQL view can read it: [[depth, ice, snow], ...].
std::string write_waters(const land::Waters& waters);
land::Waters read_waters(std::string_view json);

}  // namespace almanac::storage
