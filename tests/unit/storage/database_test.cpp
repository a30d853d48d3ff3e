#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

#include <future>

#include "server/sim/game/state/simulation.hpp"
#include "server/sim/sky/startup.hpp"
#include "server/storage/database/committer.hpp"
#include "shared/sky/queries/event_log.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class Store : public testing::Test {
 protected:
  Store() { storage::Database::create(path, saved); }

  void outside(const std::string& sql) const {
    SQLite::Database(path, SQLite::OPEN_READWRITE).exec(sql);
  }

  void expect_refused_untouched(const std::string& cause) const {
    const auto before = files.read("world.db");
    EXPECT_THAT([&] { const storage::Database database(path); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr(cause)));
    EXPECT_EQ(files.read("world.db"), before);
  }

  game::Changes founding(std::int64_t id) const {
    const game::Settlement settlement{game::SettlementId{id},
                                      fmt::format("'; DROP TABLE clock; --{}", id),
                                      {static_cast<int>(id), 0}};
    return {{.clock = saved.sky.clock}, {settlement}};
  }

  const Scratch files;
  const std::string path = files.path("world.db");
  const game::Saved saved =
      game::new_world("id", Seed{~0ULL}, config::built_in_world(), utc_time(0));
};

TEST_F(Store, KeepsTheWholeSeedAndTheResolvedRules) {
  const auto loaded = storage::Database(path).load_world().sky;
  EXPECT_EQ(raw(loaded.identity.seed), ~0ULL);
  EXPECT_THAT(loaded.revisions.at(0).rules.text, HasSubstr("period_hours = 6\n"))
      << "a default is stored too";
}

TEST_F(Store, RefusesAForeignFile) {
  outside("PRAGMA application_id = 0");
  expect_refused_untouched("not an Almanac world");
  files.write("world.db", std::string(5000, 'x'));
  expect_refused_untouched("not a database");
}

TEST_F(Store, RefusesATruncatedFile) {
  std::filesystem::resize_file(path, 9000);
  expect_refused_untouched("malformed");
  std::filesystem::resize_file(path, 0);
  expect_refused_untouched("it is empty");
}

TEST_F(Store, BacksUpAnOlderFileBeforeItMigratesIt) {
  std::filesystem::remove(path);
  SQLite::Database(path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec(
          "PRAGMA application_id = 0x416C6D61; CREATE TABLE old (note); INSERT INTO old VALUES "
          "('kept')");
  const storage::Database migrated(path);
  const std::filesystem::path backup = *std::filesystem::directory_iterator(files.path("backups"));
  EXPECT_THAT(backup.filename().string(), testing::StartsWith("before-migration-"));
  SQLite::Database copy(backup.string());
  EXPECT_EQ(copy.execAndGet("PRAGMA user_version").getInt(), 0);
  EXPECT_EQ(copy.execAndGet("SELECT note FROM old").getString(), "kept");
  EXPECT_GT(SQLite::Database(path).execAndGet("PRAGMA user_version").getInt(), 0);
}

TEST_F(Store, ACommitIsWholeOrNotAtAll) {
  storage::Database database(path);
  auto changes = founding(1);
  changes.game.emplace_back(game::Player{.position = {-1, -1}});
  EXPECT_THROW(database.commit(changes, 10), std::exception);
  EXPECT_TRUE(database.load_world().game.settlements.empty());
}

TEST_F(Store, DropsOldEventsAndReplies) {
  storage::Database database(path);
  world::Changes changes{
      .clock = saved.sky.clock,
      .records = {world::Reply{"old", "f", std::string("\0\xff", 2), utc_time(0)}}};
  for (int i = 1; i <= 5; ++i)
    changes.events.push_back({.sequence = changes.clock.last_event = EventSequence{i}});
  changes.clock.saved_at += 24h;
  database.commit({changes}, 3);
  EXPECT_EQ(raw(database.load_events(99).front().sequence), 3);
  EXPECT_EQ(database.load_replies().at(0).bytes, std::string("\0\xff", 2));
  changes.clock.saved_at += 1ms;
  database.commit({{.clock = changes.clock}}, 3);
  EXPECT_TRUE(database.load_replies().empty());
}

TEST_F(Store, AFailedCommitIsReportedAndRetriedUntilItHolds) {
  storage::Database database(path);
  storage::Committer committer(database, 10, [](const game::Changes&) {});
  const auto commit = [&](std::int64_t id) {
    std::promise<storage::Committer::Error> outcome;
    committer.submit(founding(id), [&](const auto& error) { outcome.set_value(error); });
    return outcome.get_future().get();
  };
  SQLite::Database intruder(path, SQLite::OPEN_READWRITE);
  intruder.exec("BEGIN IMMEDIATE");
  EXPECT_EQ(commit(1), "database is locked");
  EXPECT_TRUE(committer.error());
  intruder.exec("ROLLBACK");
  EXPECT_EQ(commit(2), std::nullopt);
  EXPECT_EQ(database.load_world().game.settlements.at(0),
            std::get<game::Settlement>(founding(1).game[0]));
}

TEST(EventLog, RefusesACursorThatItCannotResumeFrom) {
  sky::EventLog log(3);
  EXPECT_TRUE(must(log.read_after({}, 9)).empty());
  for (int i = 1; i <= 5; ++i) log.append({{.sequence = EventSequence{i}}});
  EXPECT_EQ(raw(must(log.read_after(EventSequence{2}, 2)).back().sequence), 4);
  EXPECT_EQ(reason_of(log.read_after(EventSequence{1}, 9)), "events_expired");
  EXPECT_EQ(reason_of(log.read_after(EventSequence{6}, 9)), "bad_argument");
}

TEST_F(Store, TheMigrationMergesMilestonesIntoTheChronicleAndChangesNoNumber) {
  std::filesystem::copy_file(source_path("tests/saved/0.2.0/built-in/almanac/world.db"), path,
                             std::filesystem::copy_options::overwrite_existing);
  outside(R"(DELETE FROM chronicle_entry; DELETE FROM milestone;
             INSERT INTO chronicle_entry (settlement_id, number, game_ms, day, season, text) VALUES
               (1, 7, 70, 7, 'spring', 'a well'), (1, 8, 70, 7, 'spring', 'a well'),
               (1, 9, 20, 9, 'spring', 'after a rewind');
             INSERT INTO milestone SELECT 1, column1, column2, column3, 'spring', column4, '', '', 'other'
             FROM (VALUES (1, 10, 1, 'founded'), (2, 30, 3, 'a newcomer'), (3, 70, 7, 'a well'),
                          (4, 80, 8, 'a lean spring')))");
  const auto loaded = storage::Database(path).load_world();
  std::vector<std::string> lines;
  for (const auto& entry : loaded.game.settlement_states.at(0).chronicle)
    lines.push_back(
        fmt::format("{}{} {}", raw(entry.number), entry.is_milestone ? "*" : "", entry.text));
  EXPECT_THAT(lines, testing::ElementsAre("6* founded", "6* a newcomer", "7* a well", "8 a well",
                                          "8* a lean spring", "9 after a rewind"));
}

TEST_F(Store, TheMigrationFindsTheReasonForAReleasedWorldsBanInItsAuditLog) {
  std::filesystem::copy_file(source_path("tests/saved/0.1.0/built-in/almanac/world.db"), path,
                             std::filesystem::copy_options::overwrite_existing);
  outside(R"(UPDATE player SET banned = 1;
             INSERT INTO audit (utc_ms, game_ms, author, action, detail) VALUES
               (0, 0, 'op', 'player ban', 'Ann: lifted since'), (0, 0, 'op', 'player ban', 'Ann: arson: twice'),
               (0, 0, 'op', 'player ban', 'Anne: someone else'))");
  EXPECT_EQ(storage::Database(path).load_world().game.players.at(0).ban_reason, "arson: twice");
  const std::filesystem::directory_iterator backups(files.path("backups"));
  EXPECT_THAT(backups->path().filename().string(), testing::StartsWith("before-migration"));
}

TEST_F(Store, TheLogShrinksAgainAfterALongReader) {
  storage::Database database(path);
  const auto commit = [&] {
    database.commit({{.clock = saved.sky.clock,
                      .records = {world::AuditEntry{.detail = std::string(1 << 20, 'x')}}}},
                    1);
  };
  {
    SQLite::Database reader(path);
    reader.exec("BEGIN; SELECT count(*) FROM clock");
    for (int i = 0; i < 12; ++i) commit();
  }
  ASSERT_GT(std::filesystem::file_size(path + "-wal"), 12U << 20U);
  commit();
  commit();
  EXPECT_LE(std::filesystem::file_size(path + "-wal"), 4U << 20U);
}

}  // namespace
}  // namespace almanac::test
