#include "server/storage/database/restore.hpp"

#include <map>
#include <set>

#include "server/sim/game/state/simulation.hpp"
#include "server/sim/sky/revisions.hpp"
#include "server/storage/database/backups.hpp"
#include "server/storage/database/migrations.hpp"
#include "server/storage/database/sql.hpp"
#include "server/storage/database/tables.hpp"

namespace almanac::storage {
namespace {

namespace fs = std::filesystem;

constexpr int kRestoreBusyTimeoutMs = 5'000;

struct Contents {
  game::Saved saved;
  std::vector<world::AuditEntry> audit;  // oldest first
};

// Reads through a copy, which can be migrated without touching the file.
Contents read_through(const fs::path& file, const TemporaryCopy& draft) {
  if (!fs::is_regular_file(file)) throw std::runtime_error("there is no such file");
  {
    SQLite::Database source(file.string(), SQLite::OPEN_READONLY, kRestoreBusyTimeoutMs);
    check_is_ours(source);
    copy_database(source, draft);
  }
  SQLite::Database copy(draft.path.string(), SQLite::OPEN_READWRITE);
  migrate(copy);
  Contents contents{read_world(copy), read_audit(copy, 0, std::numeric_limits<int>::max())};
  std::ranges::reverse(contents.audit);
  return contents;
}

std::optional<Contents> read_present(const fs::path& world, const std::string& world_id) {
  try {
    auto present = read_through(world, TemporaryCopy(world.string() + ".present"));
    if (present.saved.sky.identity.world_id == world_id) return present;
  } catch (const std::exception&) {
    // The world is missing or damaged, which may be the reason for the restore.
  }
  return std::nullopt;
}

// Clients may have seen epochs and event sequences since the backup, so those must not be reused.
world::ClockRecord clock_after(world::ClockRecord clock, const std::optional<Contents>& present,
                               UtcTime now) {
  // With nothing to go by, take an upper bound: no server uses more than one epoch or 1,000 events
  // in a millisecond.
  const std::int64_t since_ms = std::max<std::int64_t>(0, ms(now) - ms(clock.saved_at));
  clock.epoch = successor(present ? std::max(clock.epoch, present->saved.sky.clock.epoch)
                                  : Epoch{raw(clock.epoch) + since_ms});
  clock.last_event =
      successor(present ? std::max(clock.last_event, present->saved.sky.clock.last_event)
                        : EventSequence{raw(clock.last_event) + 1'000 * since_ms});
  return clock;
}

void carry_bans(const game::SavedGame& restored, const std::vector<game::Player>& present,
                SinceBackup& since, game::Changes& changes) {
  std::map<std::string, const game::Player*> by_name;
  for (const game::Player& player : restored.players)
    by_name.emplace(text::fold(player.name), &player);
  game::PlayerId last_id = restored.last_player;
  for (const game::Player& player : present) {
    const auto old = by_name.find(text::fold(player.name));
    const bool is_new = old == by_name.end();
    if (is_new && !player.banned) since.lost_players.push_back(player.name);
    if (player.banned == (!is_new && old->second->banned)) continue;
    if (player.banned) since.kept_bans.push_back(player.name);
    game::Player kept = is_new ? player : *old->second;
    if (is_new) kept.id = last_id = successor(last_id);
    kept.banned = player.banned;
    kept.ban_reason = player.ban_reason;
    kept.invitation = player.invitation;
    changes.game.emplace_back(std::move(kept));
  }
  changes.game.emplace_back(game::LastPlayer{last_id});
}

SinceBackup carry_over(const Contents& backup, const Contents& present, game::Changes& changes) {
  SinceBackup since{.reached =
                        latest_calendar(present.saved.sky).date(present.saved.sky.clock.now)};
  std::set<std::string> restored;
  for (const auto& settlement : backup.saved.game.settlements) restored.insert(settlement.name);
  for (const auto& settlement : present.saved.game.settlements) {
    if (!restored.contains(settlement.name)) since.lost_settlements.push_back(settlement.name);
  }
  carry_bans(backup.saved.game, present.saved.game.players, since, changes);
  since.entries.assign(std::ranges::mismatch(backup.audit, present.audit).in2, present.audit.end());
  changes.sky.records.insert(changes.sky.records.end(), since.entries.begin(), since.entries.end());
  return since;
}

Restored prepare(const fs::path& file, const TemporaryCopy& draft, const fs::path& world,
                 UtcTime now) {
  const Contents backup = read_through(file, draft);
  const game::Saved& saved = backup.saved;
  game::Simulation(saved).game();  // throws if no server could start it
  const auto present = read_present(world, saved.sky.identity.world_id);

  Restored restored{.date = latest_calendar(saved.sky).date(saved.sky.clock.now)};
  game::Changes changes{{.clock = clock_after(saved.sky.clock, present, now)}};
  auto detail = text::printable(file.filename().string());
  if (present) {
    restored.since = carry_over(backup, *present, changes);
    if (const auto count = restored.since->entries.size(); count > 0)
      detail += fmt::format(
          "; undoes the {} entries before this one, except bans, tokens and invitations", count);
  }
  changes.sky.events.push_back({.sequence = changes.sky.clock.last_event,
                                .kind = sky::EventKind::kRewind,
                                .time = saved.sky.clock.now,
                                .text = "The world was restored from a backup.",
                                .from = saved.sky.clock.now});
  changes.sky.records.emplace_back(world::AuditEntry{.utc = now,
                                                     .time = saved.sky.clock.now,
                                                     .author = "server",
                                                     .action = "restore",
                                                     .detail = detail});
  SQLite::Database copy(draft.path.string(), SQLite::OPEN_READWRITE);
  in_transaction(copy, [&] { write_changes(copy, changes, 1); });
  return restored;
}

// Copies byte for byte, since the file may be damaged. It is not moved, because the backups may be
// on another filesystem, and a crash must not leave the folder with no world.
fs::path keep_replaced(const fs::path& world, UtcTime now) {
  fs::path kept = backup_path(world, "replaced", now);
  for (const std::string suffix : {"-wal", ""}) {
    if (!fs::exists(world.string() + suffix)) continue;
    const TemporaryCopy draft(kept);
    fs::copy_file(world.string() + suffix, draft.path);
    draft.rename_to(kept.string() + suffix);
  }
  return kept;
}

}  // namespace

Restored restore(const fs::path& backup, const fs::path& world, UtcTime now) {
  const TemporaryCopy draft(world);
  Restored restored;
  try {
    restored = prepare(backup, draft, world, now);
    if (fs::exists(world)) restored.replaced = keep_replaced(world, now);
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("cannot restore {}: {}. Nothing was changed", backup.string(), error.what()));
  }
  for (const auto* suffix : {"-wal", "-shm"}) fs::remove(world.string() + suffix);
  draft.rename_to(world);
  return restored;
}

}  // namespace almanac::storage
