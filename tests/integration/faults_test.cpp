#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

#include <list>
#include <thread>

#include "tests/support/socket.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

// Makes one kind of change again and again, each with its own request id.
struct Writer {
  // True if the next one was acknowledged.
  bool write(const rpc::Caller& admin) {
    const bool is_done = send(admin, acknowledged) == "OK";
    acknowledged += is_done ? 1 : 0;
    return is_done;
  }

  std::function<std::string(const rpc::Caller&, int number)> send;
  std::function<std::int64_t(const v1::GetStatusResponse&)> count;  // of those that took effect
  int acknowledged = 0;
};

template <class Request>
auto sends(const std::string& fields) {
  return [=](const rpc::Caller& admin, int number) {
    return outcome_of<Request>(
        admin, fmt::format(R"({{"request_id": "{}{}", {}}})", Request::descriptor()->name(), number,
                           fmt::format(fmt::runtime(fields), number)));
  };
}

TEST(Faults, Kill9UnderAWriteLoadLosesNothingAcknowledgedAndNoRetryAppliesTwice) {
  TestServer server("world = { width_plots = 200, height_plots = 200 }\nsettlement.settlers = 0");
  const auto start = server.status().time().game_ms();
  std::vector<Writer> writers{
      {sends<v1::FoundSettlementRequest>(R"("name": "Village {}")"),
       [](const auto& status) { return status.settlement_count(); }},
      {sends<v1::AdvanceTimeRequest>(R"("length": {{"game_ms": 1000}})"),
       [=](const auto& status) { return (status.time().game_ms() - start) / 1000; }},
      {sends<v1::ForceWeatherRequest>(
           R"("zone_id": "all", "state": "WEATHER_STATE_FOG", "persist": true)"),
       [](const auto& status) { return status.override_count(); }}};
  const int seed = setting("ALMANAC_SEED", 1);
  Chance chance(seed);
  for (int round = 0; round < setting("ALMANAC_KILLS", 8); ++round) {
    SCOPED_TRACE(fmt::format("seed {}, kill {}", seed, round));
    std::list<std::jthread> threads;
    for (Writer& writer : writers) {
      threads.emplace_back([&writer, admin = server.admin()] {
        while (writer.write(admin)) {
        }
      });
    }
    std::this_thread::sleep_for(std::chrono::microseconds(chance.below(80'000)));
    server.stop(SIGKILL);
    threads.clear();
    if (chance.one_in(4)) {
      const Process killed_as_it_starts(server.command());
      std::this_thread::sleep_for(std::chrono::microseconds(chance.below(60'000)));
    }
    server.start();
    const auto found = server.status();
    for (Writer& writer : writers) {
      ASSERT_GE(writer.count(found), writer.acknowledged);
      ASSERT_TRUE(writer.write(server.admin())) << "the one whose outcome was unknown";
      ASSERT_EQ(writer.send(server.admin(), static_cast<int>(chance.below(writer.acknowledged))),
                "OK");
    }
    const auto retried = server.status();
    for (const Writer& writer : writers) ASSERT_EQ(writer.count(retried), writer.acknowledged);
  }
  fmt::print("Acknowledged: {} foundings, {} advances, {} overrides\n", writers[0].acknowledged,
             writers[1].acknowledged, writers[2].acknowledged);
  SQLite::Database database(server.files.path("data/world.db"));
  EXPECT_EQ(database.execAndGet("PRAGMA integrity_check").getString(), "ok");
  EXPECT_EQ(database.execAndGet("SELECT count(*) FROM settlement, clock WHERE founded_ms > game_ms")
                .getInt(),
            0);
}

TEST(Faults, ALockedDatabaseStopsChangesButNotTheSky) {
  TestServer server;
  auto watcher = server.watch();
  auto events = server.watch_events();
  watcher.next();
  events.next();
  const std::string storm =
      R"({"zone_id": "default", "state": "WEATHER_STATE_STORM", "persist": true, "request_id": "r"})";
  {
    SQLite::Database intruder(server.files.path("data/world.db"), SQLite::OPEN_READWRITE, 10'000);
    intruder.exec("BEGIN IMMEDIATE");
    EXPECT_EQ(outcome_of<v1::ForceWeatherRequest>(server.admin(), storm),
              "UNAVAILABLE outcome_unknown");
    EXPECT_EQ(outcome_of<v1::FoundSettlementRequest>(server.admin(), R"({"name": "No"})"),
              "UNAVAILABLE store_failing");
    EXPECT_EQ(watcher.next().sky().state(), v1::WEATHER_STATE_STORM);
    EXPECT_EQ(server.status().event_cursor(), 0) << "an event waits for its commit";
    EXPECT_THAT(server.ctl_text("status"), HasSubstr("database is locked"));
    const auto until =
        std::chrono::steady_clock::now() + std::chrono::seconds(setting("ALMANAC_LOCK_SECONDS", 1));
    for (auto beats = server.watch(R"({"heartbeat_ms": 100})");
         std::chrono::steady_clock::now() < until;)
      beats.next();
    EXPECT_EQ(health_of(server.endpoints.listen), "NOT_SERVING");
  }
  EXPECT_EQ(
      events.until([](const auto& batch) { return batch.events_size() > 0; }).events(0).name(),
      "storm");
  EXPECT_EQ(outcome_of<v1::ForceWeatherRequest>(server.admin(), storm), "OK");
  server.restart(SIGKILL);
  EXPECT_EQ(server.status().override_count(), 1);
  EXPECT_EQ(server.status().settlement_count(), 0);
}

TEST(Faults, WhileFilesCannotGrowTheSkyStreamsAndHealthSaysSoAndThenItRecovers) {
  TestServer server("", {"--metrics-listen", "127.0.0.1:0"});
  auto watcher = server.watch(R"({"heartbeat_ms": 100})");
  server.ctl_text("settlement found Before");
  server.process->limit(RLIMIT_FSIZE,
                        std::filesystem::file_size(server.files.path("data/world.db-wal")));
  const std::string during = R"({"name": "During", "request_id": "r"})";
  EXPECT_EQ(outcome_of<v1::FoundSettlementRequest>(server.admin(), during),
            "UNAVAILABLE outcome_unknown");
  EXPECT_THAT(server.try_ctl(words("settlement found Refused")).err,
              HasSubstr("the world cannot be saved (disk"));
  EXPECT_TRUE(eventually([&] { return health_of(server.endpoints.admin) == "NOT_SERVING"; }));
  EXPECT_EQ(metric(server.endpoints.metrics, "almanac_store_failing"), 1);
  const auto sequence = call<v1::GetSkyResponse>(server.world()).sequence();
  watcher.until([&](const auto& frame) { return frame.sequence() > sequence; });

  server.process->limit(RLIMIT_FSIZE, RLIM_INFINITY);
  EXPECT_TRUE(eventually([&] { return health_of(server.endpoints.listen) == "SERVING"; }));
  EXPECT_EQ(outcome_of<v1::FoundSettlementRequest>(server.admin(), during), "OK");
  server.restart(SIGKILL);
  EXPECT_EQ(server.status().settlement_count(), 2);
}

TEST(Faults, ItAcceptsConnectionsAgainAfterRunningOutOfDescriptors) {
  const TestServer server;
  auto watcher = server.watch();
  watcher.next();
  server.status();
  server.process->limit(RLIMIT_NOFILE, 64);
  {
    std::list<Socket> flood;
    while (flood.size() < 100) flood.emplace_back(server.endpoints.listen);
    EXPECT_TRUE(server.process->comes_to_log("Cannot accept connections"));
  }
  EXPECT_TRUE(
      eventually([&] { return outcome_of<v1::GetSkyRequest>(server.world(), "{}") == "OK"; }));
  const auto forced = server.ctl<v1::ForceWeatherResponse>("weather force default snow");
  EXPECT_EQ(watcher.after(forced).sky().state(), v1::WEATHER_STATE_SNOW);
}

TEST(Faults, ADamagedForeignNewerOrReadOnlyDatabaseIsRefusedUntouched) {
  TestServer server;
  server.ctl_text("settlement found Home");
  server.stop();
  const auto sound = server.files.read("data/world.db");
  const auto with = [&](std::size_t offset, const std::string& bytes) {
    return std::string(sound).replace(offset, bytes.size(), bytes);
  };
  const auto expect_refused = [&](const std::string& bytes, const std::string& cause,
                                  const Arguments& as = {}) {
    const Outcome outcome = run(as + server.command());
    EXPECT_EQ(outcome.status, 1) << cause;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("world.db"), HasSubstr(cause)));
    EXPECT_TRUE(server.files.read("data/world.db") == bytes) << cause;
  };
  for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
           {sound.substr(0, sound.size() / 2), "malformed"},
           {with(8'192, std::string(8'192, 'x')), "damaged"},
           {"Dear diary, today it rained.", "not a database"},
           {with(68, "Else"), "not an Almanac world"},
           {with(60, std::string("\0\0\1\0", 4)), "a newer Almanac"}}) {
    server.files.write("data/world.db", bytes);
    expect_refused(bytes, cause);
  }
  std::filesystem::permissions(server.files.write("data/world.db", sound),
                               std::filesystem::perms::owner_read);
  // Root may write to anything, unless it gives that up.
  expect_refused(sound, "read-only",
                 geteuid() == 0 ? words("setpriv --bounding-set -dac_override") : Arguments());
}

}  // namespace
}  // namespace almanac::test
