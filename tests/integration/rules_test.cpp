// An operator's slips with a world's rules and overrides, through the real programs.
#include <gmock/gmock.h>

#include <filesystem>

#include <csignal>
#include "tests/support/terminal.hpp"
#include "tests/support/test_relay.hpp"
#include "tests/support/test_server.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string one_zone(std::string_view keys) {
  return fmt::format("zones = [{{ {}, biome = 'forest', rect = [0, 0, 9, 9] }}]\n", keys);
}

TEST(StoredRules, OutlastAStartWithNoWorldFileAndARestore) {
  TestServer server("world.width_plots = 7\n" + one_zone("id = 'z'"));
  server.ctl_text("weather force z storm --at +9d --for 1h");
  const auto rules = server.ctl_text("config export");
  EXPECT_EQ(rules, server.ctl_text("config resolve " + server.files.path("world.toml")));
  server.ctl_text("backup " + server.files.path("b.db"));
  server.flags = {"--paused"};
  server.restart();
  EXPECT_THAT(server.ctl_text("config reload"), HasSubstr("no world file"));
  EXPECT_EQ(server.status().override_count(), 1);

  server.stop();
  std::filesystem::remove_all(server.files.path("data"));
  ASSERT_EQ(server.restore(server.files.path("b.db")).status, 0);
  server.start();
  EXPECT_EQ(server.ctl_text("config export"), rules);
  EXPECT_EQ(server.status().override_count(), 1);
}

TEST(StoredRules, AnExportOfManyPagesReadsBackAsNoChange) {
  const TestServer server(many_zones(10'000));
  const auto rules = server.ctl_text("config export");
  server.files.write("world.toml", rules);
  EXPECT_FALSE(server.ctl<v1::ReloadConfigResponse>("config reload").changed());
}

TEST(Presets, StandInForAWorldFileInEveryCommand) {
  const TestServer server("", words("--preset monsoon"));
  const auto file = source_path("config/monsoon.toml");
  EXPECT_EQ(server.ctl_text("config export"), server.ctl_text("config resolve " + file));
  for (const std::string command : {"config check ", "config resolve "})
    EXPECT_EQ(server.ctl_text(command + "--preset monsoon"), server.ctl_text(command + file));
  const std::string sample = "climate sample --for 3d --seed 1 ";
  EXPECT_EQ(server.ctl_text(sample + "--preset monsoon"),
            server.ctl_text(sample + "--config " + file));
  EXPECT_THAT(run({program("almanac-server"), "--ephemeral", "--preset", "monson"}).err,
              HasSubstr("did you mean 'monsoon'?"));
}

TEST(Reload, ADryRunChangesNothingAndForetellsTheReply) {
  const TestServer server(one_zone("id = 'old'"));
  auto watcher = server.watch(R"({"zone_id": "old"})");
  watcher.next();
  server.ctl_text("weather force old fog --at +9d --for 1h");
  server.files.write("world.toml",
                     one_zone("id = 'new'") + "land.source_cap = 1\nweather.hot_threshold = 32");
  const auto tells_all =
      AllOf(HasSubstr("CANNOT APPLY"), HasSubstr("land.source_cap"), HasSubstr("removed  old"),
            HasSubstr("ended, because"), HasSubstr("zone is gone: 1"),
            HasSubstr("Warning: weather.hot_threshold"));
  EXPECT_THAT(server.ctl_text("config reload --dry-run"), tells_all);
  EXPECT_EQ(server.status().revision(), 1);
  EXPECT_EQ(server.status().override_count(), 1);
  EXPECT_THAT(server.ctl_text("config reload"), tells_all);
  EXPECT_EQ(watcher.end().reason, "unknown_zone");
  EXPECT_THAT(server.ctl_text("audit"), HasSubstr("watchers dropped: 1"));
}

TEST(Reload, ARenamedZoneKeepsItsWatchersOnTheServerAndOnARelay) {
  const TestNats nats;
  const TestServer server(one_zone("id = 'old'"), {"--nats", nats.url()});
  const TestRelay relay(nats.url());
  ASSERT_TRUE(
      eventually([&] { return outcome_of<v1::GetSkyRequest>(relay.world(), "{}") == "OK"; }));
  auto direct = server.watch(R"({"zone_id": "old"})");
  auto events = server.watch_events(R"({"zone_id": "old", "kinds": ["EVENT_KIND_WEATHER"]})");
  Stream<v1::WatchSkyResponse> relayed(relay.endpoints.listen, R"({"zone_id": "old"})");
  direct.next();
  events.next();
  relayed.next();
  server.files.write("world.toml", one_zone("id = 'new', was = 'old', name = 'New Forest'"));
  EXPECT_EQ(server.ctl<v1::ReloadConfigResponse>("config reload").dropped_watchers(), 0);
  const auto forced = server.ctl<v1::ForceWeatherResponse>("weather force new drought");
  for (const auto& sky : {direct.after(forced).sky(), relayed.after(forced).sky()}) {
    EXPECT_EQ(sky.zone_id(), "new");
    EXPECT_EQ(sky.state(), v1::WEATHER_STATE_DROUGHT);
  }
  EXPECT_EQ(
      events.until([](const auto& batch) { return batch.events_size() > 0; }).events(0).text(),
      "A drought begins in New Forest.");
  Terminal({program("almanac"), "--server", server.endpoints.listen, "--watch", "--zone", "new"})
      .await("New Forest");
}

TEST(Reload, AStrayLatin1ByteInACommentChangesNoName) {
  const TestServer server(one_zone("id = 'Åland'"));
  server.ctl_text("weather force Åland fog --persist");
  server.files.write("world.toml", "# caf\xE9\n" + one_zone("id = 'Åland'"));
  EXPECT_THAT(server.try_ctl(words("config reload")).err, HasSubstr("line 1 is not UTF-8"));
  EXPECT_TRUE(server.sky("--zone Åland").forced());
}

TEST(Mistakes, AreNamedByACheckAndByAStart) {
  const TestServer server("biomes.b.heat_bias = 8\nevents = [{ id = 'bell', game_hour = '22' }]",
                          {"--open"});
  EXPECT_THAT(server.ctl_text("config check " + server.files.path("world.toml")),
              HasSubstr("Warning: biomes.b.heat_bias"));
  EXPECT_THAT(server.ctl_text("config export"), HasSubstr("game_hour = \"22:00\""));
  EXPECT_TRUE(server.process->comes_to_log("biomes.b.heat_bias"));
  EXPECT_THAT(server.process->err(), HasSubstr("--open does nothing without --tls"));
  EXPECT_THAT(server.try_ctl({"weather", "find", "--kind", "rain", "--season", ""}).err,
              HasSubstr("--season: it cannot be empty"));
  const auto usage = server.try_ctl(words("weather list --zzzzzzzz")).err;
  EXPECT_THAT(usage.substr(0, usage.find('\n')),
              AllOf(HasSubstr("--help"), Not(testing::ContainsRegex("--help.*--help"))));
}

TEST(Mistakes, ClearingAllAsksAtATerminalAndCurrentSparesWhatIsScheduled) {
  const TestServer server;
  server.ctl_text("weather force all fog");
  server.ctl_text("weather force all snow --at +300d --for 1d");
  const auto answer = [&](const std::string& key) {
    const Terminal terminal(server.ctl_command(words("weather clear --all")));
    terminal.await("This also cancels 1 scheduled override");
    terminal.press({key, "Enter"});
    terminal.await("exit ");
    return server.status().override_count();
  };
  EXPECT_EQ(answer("n"), 2);
  EXPECT_EQ(server.ctl<v1::ClearWeatherResponse>("weather clear --current").cleared_count(), 1);
  EXPECT_FALSE(server.sky().forced());
  EXPECT_EQ(answer("y"), 0);
}

TEST(RealDates, AreShownBesideTheGameTimeAndOutlastASkipAndARestart) {
  TestServer server;
  const auto* at = " --at 2127-01-02T20:00+01:00";
  const auto both = AllOf(HasSubstr(", year "), HasSubstr("2127-01-02T19:00:00Z"));
  EXPECT_THAT(server.ctl_text(std::string("weather force all storm --for real:2h") + at), both);
  EXPECT_THAT(server.ctl_text(std::string("announce Raid") + at), both);
  server.ctl_text("time set +100000y");
  server.restart(SIGKILL);
  EXPECT_THAT(server.ctl_text("weather list"), both);
  EXPECT_THAT(server.ctl_text("announcement list"), both);
  EXPECT_THAT(server.try_ctl(words("announce Late --at 2020-01-02T20:00Z")).err, HasSubstr("ago"));
}

}  // namespace
}  // namespace almanac::test
