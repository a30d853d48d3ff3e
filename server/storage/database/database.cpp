#include "server/storage/database/database.hpp"

#include <spdlog/spdlog.h>

#include <thread>

#include "server/storage/database/backups.hpp"
#include "server/storage/database/migrations.hpp"
#include "server/storage/database/picture_tables.hpp"
#include "server/storage/database/sql.hpp"
#include "server/storage/database/tables.hpp"
#include "server/storage/files/durable_file.hpp"

namespace almanac::storage {
namespace {

constexpr int kBusyTimeoutMs = 1'000;

// Database has its own lock, so SQLite need not take one for each value that is bound.
constexpr int kReadWriteUnlocked = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;

// A long reader or one large commit makes the write-ahead log grow. SQLite cuts it back to this.
constexpr int kMaxIdleLogBytes = 4 << 20;

// SQLite ignores a pragma that it does not know or cannot apply.
void set_pragma(SQLite::Database& connection, const std::string& name, const std::string& value) {
  connection.exec(fmt::format("PRAGMA {} = {}", name, value));
  const auto actual = connection.execAndGet("PRAGMA " + name).getString();
  if (actual != value) throw std::runtime_error(fmt::format("SQLite left {} at {}", name, actual));
}

void fill(SQLite::Database& connection, const game::Saved& world) {
  migrate(connection);
  in_transaction(connection, [&] { write_new_world(connection, world); });
}

std::unique_ptr<SQLite::Database> open_existing(const std::filesystem::path& path) {
  {
    // Check read-only first: closing a writable connection would checkpoint the WAL into a file
    // that we may yet refuse.
    SQLite::Database reader(path.string(), SQLite::OPEN_READONLY, kBusyTimeoutMs);
    check_is_ours(reader);
    const auto verdict = reader.execAndGet("PRAGMA quick_check(1)").getString();
    if (verdict != "ok") throw std::runtime_error("it is damaged: " + verdict);
  }
  auto connection =
      std::make_unique<SQLite::Database>(path.string(), kReadWriteUnlocked, kBusyTimeoutMs);
  if (sqlite3_db_readonly(connection->getHandle(), "main") != 0) {
    throw std::runtime_error("it is read-only");
  }
  if (needs_migration(*connection)) {
    const auto now =
        std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
    const auto copy = backup_path(path, "before-migration", now);
    copy_database(*connection, copy);
    spdlog::info("Upgrading the world's format. The old one is kept as {}", copy.string());
  }
  set_pragma(*connection, "journal_mode", "wal");
  set_pragma(*connection, "synchronous", "2");
  set_pragma(*connection, "foreign_keys", "1");
  set_pragma(*connection, "journal_size_limit", std::to_string(kMaxIdleLogBytes));
  migrate(*connection);
  drop_unused_pictures(*connection);
  connection->exec("PRAGMA wal_checkpoint(TRUNCATE)");
  return connection;
}

}  // namespace

void Database::create(const std::filesystem::path& path, const game::Saved& world) {
  const auto draft = path.string() + ".new";
  for (const auto& stale :
       {draft, draft + "-journal", path.string() + "-wal", path.string() + "-shm"}) {
    std::filesystem::remove(stale);
  }
  write_private_file(draft, "");  // private, because it will hold the seed
  {
    SQLite::Database connection(draft, SQLite::OPEN_READWRITE);
    fill(connection, world);
  }
  rename_durably(draft, path);
}

Database::Database(const std::filesystem::path& path) : path_(path) {
  try {
    connection_ = open_existing(path);
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("cannot open {}: {}. The file was left as it is", path.string(), error.what()));
  }
}

Database::Database(const game::Saved& world)
    : connection_(std::make_unique<SQLite::Database>(":memory:", kReadWriteUnlocked)) {
  fill(*connection_, world);
}

Database::~Database() = default;

game::Saved Database::load_world() {
  const std::scoped_lock lock(mutex_);
  return read_world(*connection_);
}

std::vector<sky::Event> Database::load_events(std::size_t most) {
  const std::scoped_lock lock(mutex_);
  return read_events(*connection_, most);
}

std::vector<world::Reply> Database::load_replies() {
  const std::scoped_lock lock(mutex_);
  return read_replies(*connection_);
}

std::vector<world::AuditEntry> Database::load_audit(std::int64_t before_id, std::size_t most) {
  const std::scoped_lock lock(mutex_);
  return read_audit(*connection_, before_id, most);
}

void Database::back_up(const std::filesystem::path& to) {
  if (path_.empty()) {
    const std::scoped_lock lock(mutex_);
    return copy_database(*connection_, to);
  }
  SQLite::Database reader(path_.string(), SQLite::OPEN_READONLY, kBusyTimeoutMs);
  copy_database(reader, to);
}

void Database::store_ahead(const sky::Picture& picture) {
  for (std::size_t number = 0; number < count_pieces(picture); ++number) {
    std::unique_lock lock(mutex_);
    StatementCache run(*connection_);
    in_transaction(*connection_, [&] { write_piece(run, picture, number); });
    lock.unlock();
    // A mutex is not fair, so a commit that waits for it needs a moment to wake.
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

void Database::commit(const game::Changes& changes, std::size_t kept_events) {
  const std::scoped_lock lock(mutex_);
  in_transaction(*connection_, [&] { write_changes(*connection_, changes, kept_events); });
}

}  // namespace almanac::storage
