// A write transaction that is committed whole, or rolled back and reported by an exception.
#pragma once

#include <SQLiteCpp/Database.h>
#include <sqlite3.h>

namespace almanac::storage {

template <class Body>
void in_transaction(SQLite::Database& connection, Body body) {
  connection.exec("BEGIN IMMEDIATE");
  try {
    body();
    connection.exec("COMMIT");
  } catch (...) {
    // On a full disk, SQLite may have rolled the transaction back already.
    if (sqlite3_get_autocommit(connection.getHandle()) == 0) connection.tryExec("ROLLBACK");
    throw;
  }
}

}  // namespace almanac::storage
