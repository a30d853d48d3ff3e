#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;

std::string many_zones(int count) {
  std::string toml;
  for (int i = 0; i < count; ++i)
    toml += fmt::format(
        "[[zones]]\nid = 'a_long_name_for_zone_{}'\nbiome = 'forest'\nrect = [{}, 0, 1, 1]\n", i,
        i);
  return toml;
}

TEST(Lifecycle, AcknowledgedSettlementsSurviveKill9AndRetriesTakeEffectOnce) {
  TestServer server("world = { width_plots = 200, height_plots = 200 }");
  const auto found = [](const wire::Caller& admin, int number) {
    return outcome_of<v1::FoundSettlementRequest>(
        admin, fmt::format(R"({{"name": "Village {0}", "request_id": "r{0}"}})", number));
  };
  Chance chance(1);
  std::atomic<int> acknowledged = 0;
  for (int round = 0; round < 6; ++round) {
    const auto enough = acknowledged + 1 + chance.below(20);
    std::thread writer([&, admin = server.admin()] {
      while (found(admin, acknowledged) == "OK") ++acknowledged;
    });
    EXPECT_TRUE(eventually([&] { return acknowledged >= enough; }));
    server.stop(SIGKILL);
    writer.join();
    server.start();
    ASSERT_GE(server.status().settlement_count(), acknowledged);
    ASSERT_EQ(found(server.admin(), acknowledged - 1), "OK");
    ASSERT_EQ(found(server.admin(), acknowledged++), "OK");
    ASSERT_EQ(server.status().settlement_count(), acknowledged);
  }
  EXPECT_EQ(server.try_ctl({"settlement", "show", "village 0"}).status, 0);
}

TEST(Lifecycle, ARetriedAdvanceMovesTheClockOnce) {
  TestServer server;
  server.ctl_text("time advance 1d --request-id same");
  server.restart(SIGKILL);
  EXPECT_EQ(server.ctl<v1::AdvanceTimeResponse>("time advance 1d --request-id same").time().day(),
            17);
  EXPECT_EQ(server.status().time().day(), 17);
  EXPECT_THAT(server.try_ctl(words("--json time advance 2d --request-id same")).out,
              HasSubstr("request_id_reused"));
}

TEST(Lifecycle, SigtermSavesAndExitsWithinFiveSecondsDespiteStalledClients) {
  TestServer server(many_zones(5000));
  Stream<v1::WatchZonesResponse> unread(
      server.endpoints.listen, "WatchZones",
      from_json<v1::WatchZonesRequest>(R"({"heartbeat_ms": 100})"));
  auto reading = server.watch(R"({"heartbeat_ms": 100})");
  for (int frame = 0; frame < 30; ++frame) reading.next();
  // This one connects and never even speaks HTTP/2.
  Process silent({"bash", "-c",
                  fmt::format("exec 3<>/dev/tcp/127.0.0.1/{}; echo ready; exec sleep 60",
                              must(wire::parse_address(server.endpoints.listen)).port)});
  ASSERT_TRUE(eventually([&] { return !silent.out().empty(); }));
  server.ctl_text("time resume");
  const auto seen = reading.until(
      [](const auto& frame) { return frame.sky().time().game_ms() > (8h + 30s) / 1ms; });

  const auto start = std::chrono::steady_clock::now();
  EXPECT_EQ(server.stop(), 0) << server.process->err();
  EXPECT_LT(std::chrono::steady_clock::now() - start, 5s);
  EXPECT_FALSE(std::filesystem::exists(server.files.path("data/endpoints.json")));
  server.start();
  EXPECT_GE(server.status().time().game_ms(), seen.sky().time().game_ms());
}

TEST(Lifecycle, ALongAdvanceLeavesCallsAnsweredAndIsFinishedAfterACrash) {
  TestServer server(many_zones(60));
  auto watcher = server.watch();
  const auto start = watcher.next().sky().time().game_ms();
  Process mover(
      {program("almanacctl"), "--data", server.files.path("data"), "time", "advance", "1y"});
  const auto on_the_way =
      watcher.until([&](const auto& frame) { return frame.sky().time().game_ms() > start; });
  EXPECT_EQ(on_the_way.sky().time().year(), 0);
  EXPECT_EQ((call<v1::GetStatusResponse, v1::GetStatusRequest>(server.admin()).moving_to().day()),
            120);
  server.restart(SIGKILL);
  EXPECT_EQ(mover.wait(), 1);
  EXPECT_THAT(mover.err(), HasSubstr("--request-id"));
  EXPECT_EQ(server.status().time().game_ms(), start + (120 * kDay).count());
}

TEST(Lifecycle, TheClockSlowsWhenTheWorldCannotKeepUpAndSaysSo) {
  const TestServer server("world_clock.day_length_minutes = 0.01\n" + many_zones(100));
  server.ctl_text("time scale 10000");
  auto watcher = server.watch();
  const double asked = server.ctl<v1::ResumeClockResponse>("time resume").game_ms_per_second();
  const auto slowed = watcher.until([&](const auto& frame) {
    return !frame.sky().paused() && frame.sky().game_ms_per_second() < asked;
  });
  EXPECT_GT(slowed.sky().game_ms_per_second(), 0);
  EXPECT_TRUE(server.ctl<v1::PauseClockResponse>("time pause").paused());
}

TEST(Lifecycle, ALockedDatabaseStopsChangesButNotTheSky) {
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
  }
  EXPECT_EQ(
      events.until([](const auto& batch) { return batch.events_size() > 0; }).events(0).name(),
      "storm");
  EXPECT_EQ(outcome_of<v1::ForceWeatherRequest>(server.admin(), storm), "OK");
  server.restart(SIGKILL);
  EXPECT_EQ(server.status().override_count(), 1);
  EXPECT_EQ(server.status().settlement_count(), 0);
}

TEST(Lifecycle, ASecondServerOnTheFolderOrThePortIsAClearError) {
  const TestServer server;
  const auto same_folder = run(server.command());
  EXPECT_EQ(same_folder.status, 1);
  EXPECT_THAT(same_folder.err, AllOf(HasSubstr("another almanac-server"),
                                     HasSubstr(std::to_string(server.endpoints.pid))));

  const auto same_port =
      run({program("almanac-server"), "--data", server.files.path("other"), "--listen",
           server.endpoints.listen, "--admin-listen", "127.0.0.1:0"});
  EXPECT_EQ(same_port.status, 1);
  EXPECT_THAT(same_port.err, HasSubstr(server.endpoints.listen + ": the port is already in use"));
  EXPECT_FALSE(std::filesystem::exists(server.files.path("other/world.db")));
  EXPECT_TRUE(server.status().paused());
}

TEST(Lifecycle, AWrongWorldFileOrAnotherSeedStopsTheStart) {
  TestServer server("[weather]\nmomentum = 0.5");
  server.stop();
  server.flags[2] = "8";
  EXPECT_THAT(run(server.command()).err, HasSubstr("is 7 in the stored world and cannot become 8"));
  server.files.write("world.toml", "[weather]\nmomentun = 0.5");
  const auto outcome = run(server.command());
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err,
              HasSubstr("world.toml:2: weather.momentun: unknown key; did you mean 'momentum'?"));
}

TEST(Lifecycle, AnEphemeralServerKeepsNothing) {
  TestServer server("", {"--ephemeral"});
  server.ctl_text("settlement found Brief");
  server.restart();
  EXPECT_EQ(server.status().settlement_count(), 0);
  EXPECT_FALSE(std::filesystem::exists(server.files.path("data/world.db")));
}

}  // namespace
}  // namespace almanac::test
