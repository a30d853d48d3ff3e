#include "server/storage/database/migrations.hpp"

#include <array>
#include <stdexcept>

#include "server/storage/database/sql.hpp"

namespace almanac::storage {
namespace {

constexpr int kApplicationId = 0x416C6D61;  // "Alma"

constexpr std::array kMigrations{
#include "migrations.inc"
};

std::size_t version_of(SQLite::Database& connection) {
  return connection.execAndGet("PRAGMA user_version").getUInt();
}

}  // namespace

void check_is_ours(SQLite::Database& connection) {
  if (connection.execAndGet("PRAGMA application_id").getInt() != kApplicationId) {
    throw std::runtime_error("it is empty or not an Almanac world");
  }
  if (const auto version = version_of(connection); version > kMigrations.size()) {
    throw std::runtime_error(
        fmt::format("a newer Almanac saved it in format {}, and this one reads up to format {}",
                    version, kMigrations.size()));
  }
}

bool needs_migration(SQLite::Database& connection) {
  return version_of(connection) < kMigrations.size();
}

void migrate(SQLite::Database& connection) {
  for (auto version = version_of(connection); version < kMigrations.size(); ++version) {
    in_transaction(connection, [&] {
      connection.exec(kMigrations.at(version));
      connection.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                  kApplicationId, version + 1));
    });
  }
}

}  // namespace almanac::storage
