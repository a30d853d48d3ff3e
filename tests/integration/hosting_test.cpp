#include <gmock/gmock.h>
#include <google/protobuf/struct.pb.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <set>
#include <sstream>

#include <SQLiteCpp/Database.h>
#include "tests/support/socket.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::set<std::string> backups_of(const TestServer& server, const std::string& kind) {
  std::set<std::string> files;
  std::error_code none_yet;
  for (const auto& entry : fs::directory_iterator(server.files.path("data/backups"), none_yet)) {
    if (entry.path().filename().string().starts_with(kind) && entry.path().extension() == ".db")
      files.insert(entry.path());
  }
  return files;
}

TEST(Backups, RestoringOneBringsItsWorldBackInANewEpochAndKeepsTheWorldItReplaces) {
  TestServer server;
  server.ctl_text("settlement found Early");
  server.ctl_text("time advance 2d");
  const auto early = server.ctl_text("--json settlement show Early");
  const auto backup = server.files.path("a backup's name.db");
  ASSERT_EQ(server.try_ctl({"backup", backup}).status, 0);
  EXPECT_THAT(server.try_ctl({"backup", backup}).err, HasSubstr("--force"));
  server.ctl_text("settlement found Late");
  server.restart();
  const auto last_seen = server.ctl<v1::SetTimeResponse>("time set +3d").epoch();
  const auto cursor = server.status().event_cursor();
  EXPECT_THAT(server.restore(backup).err, HasSubstr("stop it"));

  server.stop(SIGKILL);  // so that the latest changes are only in the log beside the file
  EXPECT_THAT(server.restore(backup).out, HasSubstr("is kept as"));
  server.start();
  EXPECT_EQ(server.status().settlement_count(), 1);
  EXPECT_EQ(server.ctl_text("--json settlement show Early"), early);
  EXPECT_GT(server.watch().next().epoch(), last_seen);
  EXPECT_THAT(server.watch_events(fmt::format(R"({{"after_sequence": {}}})", cursor))
                  .next()
                  .events(0)
                  .text(),
              HasSubstr("restored"));

  server.stop();
  ASSERT_EQ(server.restore(*backups_of(server, "replaced").begin()).status, 0);
  server.start();
  EXPECT_EQ(server.status().settlement_count(), 2);
  EXPECT_EQ(server.status().time().day(), 21);
}

TEST(Backups, RestoreIntoAnEmptyFolderStillPassesEveryEpochThatWasSeen) {
  TestServer server;
  server.ctl_text("backup " + server.files.path("b.db"));
  for (int i = 0; i < 3; ++i) server.ctl_text("time set +1d");
  const auto seen = server.watch().next();
  server.stop();
  fs::remove_all(server.files.path("data"));
  ASSERT_EQ(server.restore(server.files.path("b.db")).status, 0);
  server.start();
  EXPECT_EQ(server.watch().next().world_id(), seen.world_id());
  EXPECT_GT(server.watch().next().epoch(), seen.epoch());
}

TEST(Backups, ABadOneIsRefusedAndChangesNothing) {
  TestServer server;
  server.ctl_text("backup " + server.files.path("b.db"));
  EXPECT_THAT(server.try_ctl({"backup", "--force", server.files.path("data/world.db")}).err,
              HasSubstr("own world"));
  EXPECT_THAT(server.try_ctl({"backup", server.files.path("nowhere/b.db")}).err,
              HasSubstr("No such file"));
  server.stop();
  const auto world = server.files.read("data/world.db");
  const auto sound = server.files.read("b.db");
  for (const auto& bad : {std::string(), std::string("text"), sound.substr(0, sound.size() - 4'096),
                          std::string(sound).replace(8'192, 4'096, 4'096, 'x')}) {
    const Outcome outcome = server.restore(server.files.write("bad.db", bad));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("Nothing was changed"));
  }
  EXPECT_TRUE(server.files.read("data/world.db") == world);
  EXPECT_TRUE(backups_of(server, "").empty());
}

TEST(Backups, OneIsSentEvenWhenTheDataFolderTakesNoFile) {
  TestServer server("", {"--ephemeral"});
  server.ctl_text("settlement found Home");
  const auto backup = server.files.path("b.db");
  fs::rename(server.files.path("data"), server.files.path("moved"));
  const Outcome outcome =
      run({program("almanacctl"), "--data", server.files.path("moved"), "backup", backup});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  server.stop();
  server.flags.clear();
  ASSERT_EQ(server.restore(backup).status, 0);
  server.start();
  EXPECT_EQ(server.status().settlement_count(), 1);
}

TEST(Backups, AreMadeOnScheduleAndOnlyTheNewestAreKept) {
  TestServer server("", words("--backup-every 1s --keep-backups 2"));
  server.ctl_text("settlement found Home");
  ASSERT_TRUE(eventually([&] { return backups_of(server, "scheduled").size() == 2; }));
  const auto oldest = *backups_of(server, "scheduled").begin();
  const auto own = server.files.write("data/backups/mine.db", "");
  EXPECT_TRUE(eventually([&] { return !fs::exists(oldest); }));
  server.stop();
  EXPECT_EQ(backups_of(server, "scheduled").size(), 2);
  EXPECT_TRUE(fs::exists(own));
  ASSERT_EQ(server.restore(*backups_of(server, "scheduled").rbegin()).status, 0);
  server.start();
  EXPECT_EQ(server.status().settlement_count(), 1);
}

TEST(Backups, RestoreWorksWhenTheirFolderIsOnAnotherFilesystem) {
  TestServer server;
  server.ctl_text("backup " + server.files.path("b.db"));
  server.stop();
  const Scratch elsewhere("/dev/shm");
  fs::create_directory_symlink(elsewhere.path(""), server.files.path("data/backups"));
  const Outcome outcome = server.restore(server.files.path("b.db"));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(backups_of(server, "replaced").size(), 1);
}

TEST(Backups, AStartAfterAKillRemovesTheirDraftsAndEmptiesTheLog) {
  TestServer server(many_zones(2'000));
  server.ctl_text("time advance 2d");
  server.stop(SIGKILL);
  const auto log = server.files.path("data/world.db-wal");
  const auto log_bytes = fs::file_size(log);
  const auto drafts = {
      server.files.write("data/backups/scheduled-20270101T000000.000Z.db.draft", "x"),
      server.files.write("data/sending-0123-4567.db", "x")};
  const auto own = server.files.write("data/backups/mine.db", "x");
  server.start();
  for (const auto& draft : drafts) EXPECT_FALSE(fs::exists(draft)) << draft;
  EXPECT_TRUE(fs::exists(own));
  EXPECT_LT(fs::file_size(log), log_bytes / 4);
}

TEST(Views, ShowTheAuditLogAndEachOverridesStatus) {
  const TestServer server;
  for (const auto* command :
       {"weather force all fog --for 1h", "weather force all rain --at +9d", "weather clear 2",
        "time advance 2h", "weather force default snow --reason fair",
        "weather force all storm --at 2127-01-02T20:00+01:00"})
    server.ctl_text(command);
  SQLite::Database database(server.files.path("data/world.db"));
  const auto ask = [&](const char* sql) { return database.execAndGet(sql).getString(); };
  EXPECT_EQ(
      ask("SELECT group_concat(state || ' ' || status || coalesce(' ' || real_start, ''), ', ') "
          "FROM overrides"),
      "fog finished, rain cancelled, snow in_force, storm scheduled 2127-01-02T19:00:00.000Z");
  EXPECT_EQ(ask("SELECT action FROM audit_log WHERE detail LIKE '%fair' AND utc LIKE '2%Z'"),
            "weather force");
}

TEST(Metrics, EveryCounterIsThereFromTheStart) {
  const TestServer server("", words("--metrics-listen 127.0.0.1:0"));
  const Socket socket(server.endpoints.metrics);
  socket.send("GET /metrics HTTP/1.1\r\nHost: test\r\n\r\n");
  const auto page = socket.read_to_end();
  for (const Reason reason : all_reasons())
    EXPECT_THAT(
        page, HasSubstr(fmt::format("almanac_refusals_total{{reason=\"{}\"}} 0\n", name(reason))));
  EXPECT_THAT(page, HasSubstr("\nalmanac_backup_failures_total 0\n"));
  server.ctl_text("time resume");
  EXPECT_EQ(metric(server.endpoints.metrics, "almanac_clock_speed_ratio"), 144)
      << "a day in ten minutes";
}

TEST(Metrics, FollowWhatHappens) {
  const TestServer server(many_zones(3'000), words("--metrics-listen 127.0.0.1:0"));
  const auto read = [&](const std::string& name) { return metric(server.endpoints.metrics, name); };
  const Socket idle(server.endpoints.metrics);
  auto watcher = server.watch();
  watcher.next();
  EXPECT_EQ(read("almanac_watchers"), 1);
  const double commits = read("almanac_commit_seconds_count");
  server.ctl_text("announce Hello");
  EXPECT_GT(read("almanac_commit_seconds_count"), commits);
  EXPECT_GT(read("almanac_commit_seconds_sum"), 0);
  EXPECT_TRUE(eventually([&] { return read("almanac_loop_lag_seconds") > 0; }));
  outcome_of<v1::GetSkyRequest>(server.world(), R"({"zone_id": "atlantis"})");
  EXPECT_EQ(read(R"(almanac_refusals_total{reason="unknown_zone"})"), 1);
  const Stream<v1::WatchZonesResponse> unread(server.endpoints.listen, R"({"heartbeat_ms": 100})");
  EXPECT_TRUE(eventually([&] { return read("almanac_skipped_frames_total") > 0; }));
}

TEST(Logs, AsJsonEveryLineIsAnObjectAndSoIsAFailureToStart) {
  TestServer server("", {"--log-json"});
  server.try_ctl({"announce", "a \"quote\", a \\ and 雨"});
  const auto second = run(server.command());
  server.stop();
  std::istringstream lines(server.process->err() + second.err);
  std::string all;
  for (std::string line; std::getline(lines, line);) {
    const auto fields = from_json<google::protobuf::Struct>(line).fields();
    EXPECT_THAT(fields.at("time").string_value(), testing::EndsWith("Z"));
    all += fields.at("level").string_value() + " " + fields.at("message").string_value() + "\n";
  }
  EXPECT_THAT(all, testing::AllOf(HasSubstr("a \"quote\", a \\ and 雨"),
                                  HasSubstr("critical another almanac-server")));
}

TEST(Systemd, HearsThatTheServerIsReadyAliveAndStopping) {
  TestServer server;
  server.stop();
  const int supervisor = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  sockaddr_un place{AF_UNIX};
  server.files.path("notify").copy(place.sun_path, sizeof place.sun_path - 1);
  ASSERT_EQ(bind(supervisor, reinterpret_cast<sockaddr*>(&place), sizeof place), 0);
  const auto hears = [&](const std::string& state) {
    return eventually([&] {
      std::array<char, 64> heard{};
      return recv(supervisor, heard.data(), heard.size() - 1, 0) > 0 && heard.data() == state;
    });
  };
  Process process(Arguments{"NOTIFY_SOCKET=" + server.files.path("notify")} + server.command());
  ASSERT_TRUE(hears("READY=1"));
  EXPECT_TRUE(server.status().paused());
  EXPECT_TRUE(hears("WATCHDOG=1"));
  process.signal(SIGTERM);
  EXPECT_TRUE(hears("STOPPING=1"));
  EXPECT_EQ(process.wait(), 0);
  close(supervisor);
}

}  // namespace
}  // namespace almanac::test
