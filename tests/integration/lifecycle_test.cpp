#include <gmock/gmock.h>

#include "tests/support/socket.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;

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

TEST(Lifecycle, SigtermSavesAndExitsDespiteStalledClients) {
  TestServer server(many_zones(5000));
  Stream<v1::WatchZonesResponse> unread(server.endpoints.listen, R"({"heartbeat_ms": 100})");
  auto reading = server.watch(R"({"heartbeat_ms": 100})");
  for (int frame = 0; frame < 30; ++frame) reading.next();
  // This one connects and never even speaks HTTP/2.
  const Socket silent(server.endpoints.listen);
  server.ctl_text("time resume");
  const auto seen = reading.until(
      [](const auto& frame) { return frame.sky().time().game_ms() > (8h + 30s) / 1ms; });

  EXPECT_EQ(server.stop(), 0) << server.process->err();
  EXPECT_FALSE(std::filesystem::exists(server.files.path("data/endpoints.json")));
  server.start();
  EXPECT_GE(server.status().time().game_ms(), seen.sky().time().game_ms());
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

TEST(Lifecycle, AWorldFileThatWasEmptiedStopsTheStartAndCostsNoOverride) {
  const std::string rules = "zones = [{ id = 'z', biome = 'forest', rect = [0, 0, 9, 9] }]";
  TestServer server(rules);
  server.ctl_text("weather force z rain --persist");
  server.stop();
  server.files.write("world.toml", "");
  EXPECT_THAT(run(server.command()).err, HasSubstr("world.toml is empty"));
  server.files.write("world.toml", rules);
  server.start();
  EXPECT_TRUE(server.sky("--zone z").forced());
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
