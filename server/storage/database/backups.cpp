#include "server/storage/database/backups.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <unistd.h>

#include "server/sim/world/startup.hpp"
#include "server/storage/database/database.hpp"
#include "server/storage/database/migrations.hpp"
#include "server/storage/database/sql.hpp"
#include "server/storage/database/tables.hpp"
#include "server/storage/database/transaction.hpp"
#include "server/storage/files/durable_file.hpp"

namespace almanac::storage {
namespace {

namespace fs = std::filesystem;

constexpr int kRestoreBusyTimeoutMs = 5'000;

// A temporary database file, which is deleted unless rename_to() has renamed it.
struct TemporaryCopy {
  explicit TemporaryCopy(const fs::path& final_name) : path(final_name.string() + ".draft") {
    discard();
  }
  ~TemporaryCopy() { discard(); }

  void discard() const {
    std::error_code ignored;
    for (const auto* suffix : {"", "-journal", "-wal", "-shm"})
      fs::remove(path.string() + suffix, ignored);
  }

  void rename_to(const fs::path& final_name) const {
    if (fsync(File(path, O_RDONLY).descriptor()) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
    rename_durably(path, final_name);
  }

  const fs::path path;
};

void copy_checked(SQLite::Database& source, const TemporaryCopy& draft) {
  write_private_file(draft.path, "");  // private, because it will hold the seed
  StatementCache{source}("VACUUM INTO ?", fs::absolute(draft.path).string());
  SQLite::Database copy(draft.path.string(), SQLite::OPEN_READONLY);
  if (const auto verdict = copy.execAndGet("PRAGMA integrity_check(1)").getString();
      verdict != "ok")
    throw std::runtime_error("it is damaged: " + verdict);
}

// The highest epoch and event sequence that clients may have seen since the backup. The restored
// world must not reuse them.
std::pair<Epoch, EventSequence> latest_seen(const world::SavedWorld& backup, const fs::path& world,
                                            UtcTime now) {
  try {
    SQLite::Database present(world.string(), SQLite::OPEN_READONLY);
    std::pair<Epoch, EventSequence> seen;
    if (Query(present, "SELECT epoch, last_event FROM clock, world WHERE id = ?",
              backup.identity.world_id)
            .next(seen.first, seen.second))
      return seen;
  } catch (const std::exception&) {
    // The current database is missing or damaged, which may be the reason for the restore.
  }
  // Use an upper bound: no server uses more than one epoch or 1,000 events in a millisecond.
  const std::int64_t since_ms = std::max<std::int64_t>(0, ms(now) - ms(backup.clock.saved_at));
  return {Epoch{raw(backup.clock.epoch) + since_ms},
          EventSequence{raw(backup.clock.last_event) + 1'000 * since_ms}};
}

void prepare(const fs::path& backup, const TemporaryCopy& draft, const fs::path& world,
             UtcTime now) {
  if (!fs::is_regular_file(backup)) throw std::runtime_error("there is no such file");
  {
    SQLite::Database source(backup.string(), SQLite::OPEN_READONLY, kRestoreBusyTimeoutMs);
    check_is_ours(source);
    copy_checked(source, draft);
  }
  SQLite::Database copy(draft.path.string(), SQLite::OPEN_READWRITE);
  migrate(copy);
  const world::SavedWorld saved = read_world(copy);
  world::check_can_start(saved);

  const auto [epoch, last_event] = latest_seen(saved, world, now);
  world::Changes changes{.clock = saved.clock};
  changes.clock.epoch = successor(std::max(saved.clock.epoch, epoch));
  changes.clock.last_event = successor(std::max(saved.clock.last_event, last_event));
  changes.events.push_back({.sequence = changes.clock.last_event,
                            .kind = sky::EventKind::kRewind,
                            .time = saved.clock.now,
                            .text = "The world was restored from a backup.",
                            .from = saved.clock.now});
  changes.records.emplace_back(
      world::AuditEntry{.utc = now,
                        .time = saved.clock.now,
                        .author = "server",
                        .action = "restore",
                        .detail = text::printable(backup.filename().string())});
  in_transaction(copy, [&] { write_changes(copy, changes, 1); });
}

}  // namespace

fs::path backups_folder(const fs::path& world) {
  return fs::absolute(world).parent_path() / "backups";
}

fs::path backup_path(const fs::path& world, std::string_view kind, UtcTime now) {
  const fs::path folder = backups_folder(world);
  if (fs::create_directory(folder)) fs::permissions(folder, fs::perms::owner_all);
  return folder / fmt::format("{}-{:%Y%m%dT%H%M%S}.{:03}Z.db", kind, fmt::gmtime(ms(now) / 1'000),
                              ms(now) % 1'000);
}

void copy_database(SQLite::Database& source, const fs::path& to) {
  const TemporaryCopy draft(to);
  copy_checked(source, draft);
  draft.rename_to(to);
}

std::optional<fs::path> restore(const fs::path& backup, const fs::path& world, UtcTime now) {
  const TemporaryCopy draft(world);
  try {
    prepare(backup, draft, world, now);
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("cannot restore {}: {}. Nothing was changed", backup.string(), error.what()));
  }
  // Keep the old file by a hard link, not a rename. Otherwise a crash could leave the folder with
  // no world, and the next start would create a new one.
  auto kept = fs::exists(world) ? std::optional(backup_path(world, "replaced", now)) : std::nullopt;
  const fs::path log = world.string() + "-wal";
  if (kept) fs::create_hard_link(world, *kept);
  if (kept && fs::exists(log)) rename_durably(log, kept->string() + "-wal");
  fs::remove(log);
  fs::remove(world.string() + "-shm");
  draft.rename_to(world);
  return kept;
}

}  // namespace almanac::storage
