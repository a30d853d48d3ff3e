// A colony as rows of its tables, and a plot's waters as a column. The caller owns the transaction.
#pragma once

#include "server/colony/colony.hpp"
#include "server/land/water.hpp"
#include "server/store/sql.hpp"

namespace almanac::store {

// Its chronicle need hold only the entries that have not been written.
void write_colony(Runner& run, const colony::Colony& colony);

// In order of id.
std::vector<colony::Colony> read_colonies(SQLite::Database& connection);

// JSON, so that a view can read it: [[depth, ice, snow], ...].
std::string write_waters(const land::Waters& waters);
land::Waters read_waters(std::string_view json);

}  // namespace almanac::store
