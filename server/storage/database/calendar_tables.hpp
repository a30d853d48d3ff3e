// The tables from which the SQL views give dates and moons. The server never reads them.
#pragma once

#include "server/storage/database/sql.hpp"
#include "shared/sky/time/calendar.hpp"

namespace almanac::storage {

void write_calendar(StatementCache& run, const sky::Calendar& calendar);
void write_moons(StatementCache& run, const sky::Calendar& calendar, GameTime now);

}  // namespace almanac::storage
