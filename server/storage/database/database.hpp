// A world's SQLite database. When commit() returns, the changes are on disk.
// Any thread may call any member; they take turns on the one connection. Failures throw.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "server/sim/game/state/records.hpp"

namespace SQLite {
class Database;
}

namespace almanac::storage {

class Database {
 public:
  // Creates the file atomically, so an incomplete file found later is always an error.
  static void create(const std::filesystem::path& path, const game::Saved& world);

  // Refuses a damaged, foreign, newer or read-only file without writing to it. An older one is
  // backed up before it is migrated.
  explicit Database(const std::filesystem::path& path);

  // Creates an in-memory database.
  explicit Database(const game::Saved& world);

  ~Database();

  game::Saved load_world();

  // The oldest first.
  std::vector<sky::Event> load_events(std::size_t most);
  std::vector<world::Reply> load_replies();

  // The newest first, from just under `before_id`; 0 starts at the newest.
  std::vector<world::AuditEntry> load_audit(std::int64_t before_id, std::size_t most);

  // Writes a picture a little at a time, so that the commit of its revision holds up no other.
  void store_ahead(const sky::Picture& picture);

  // Also drops events beyond the newest `kept_events`, and replies past their lifetime.
  void commit(const game::Changes& changes, std::size_t kept_events);

  // Writes an integrity-checked copy of all committed data. Commits continue meanwhile.
  void back_up(const std::filesystem::path& to);

 private:
  std::mutex mutex_;
  std::unique_ptr<SQLite::Database> connection_;
  const std::filesystem::path path_;  // empty for an in-memory database
};

}  // namespace almanac::storage
