#include <gmock/gmock.h>

#include "tests/support/made_station.hpp"
#include "tests/support/terminal.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Arguments client(const TestServer& server, const Arguments& flags = {}) {
  return Arguments{program("almanac"), "--server", server.endpoints.listen} + flags;
}

TEST(Ctl, ExitsWith1WhenRefusedAnd2OnBadUsage) {
  TestServer server;
  const auto refused = server.try_ctl(words("--json weather force mirefn rain"));
  EXPECT_EQ(refused.status, 1);
  EXPECT_EQ(
      refused.out,
      R"({"error":{"code":"NOT_FOUND","reason":"unknown_zone","message":"no zone is called 'mirefn'; did you mean 'mirefen'?"}})"
      "\n");
  EXPECT_THAT(refused.err, HasSubstr("did you mean 'mirefen'?"));
  for (const auto* line : {"", "wether", "weather", "weather clear", "sky --pos 1",
                           "sky --zone a --pos 1,1", "time scale fast", "status status"}) {
    EXPECT_EQ(server.try_ctl(words(line)).status, 2) << line;
  }
  EXPECT_THAT(server.try_ctl({"sky", "--zone", "\x1b[2J"}).err,
              AllOf(HasSubstr("\\x1b[2J"), Not(HasSubstr("\x1b"))));
  for (const auto& [line, cause] : {std::pair{"time set 16pm", "not a time of day from 00:00"},
                                    {"climate sample w.toml --for 1d", "with --config"}})
    EXPECT_THAT(server.try_ctl(words(line)).err, HasSubstr(cause));
  server.stop();
  EXPECT_THAT(server.try_ctl({"status"}).err, HasSubstr("no server is running"));
}

TEST(Ctl, JsonHasTheProtosNamesAndPrintsDefaults) {
  const TestServer server;
  const auto token = server.files.write("token", "\xEF\xBB\xBF" + server.admin().token + "\r\n");
  const auto status = run({program("almanacctl"), "--admin", server.endpoints.admin, "--token-file",
                           token, "status", "--json"});
  EXPECT_THAT(status.out, AllOf(HasSubstr(R"("day_of_season":16)"), HasSubstr(R"("overrides":[])"),
                                HasSubstr(R"("players":0)")));
  EXPECT_EQ(server.sky("--pos -5,-5").zone_id(), "default");
}

TEST(Ctl, ChecksAWorldFileWithNoServer) {
  const Scratch files;
  const Arguments check{program("almanacctl"), "config", "check"};
  EXPECT_EQ(run(check + Arguments{source_path("config/woodland.toml")}).status, 0);
  const auto bad = run(check + Arguments{files.write("bad.toml", "[weather]\nperiod_hours = 7")});
  EXPECT_EQ(bad.status, 1);
  EXPECT_THAT(bad.err, HasSubstr("bad.toml:2: weather.period_hours: expected a divisor of 24"));
}

TEST(Ctl, FitsAStationAndReportsOnTheWorldThatItGives) {
  const Scratch files;
  const auto climate = [](const Arguments& arguments) {
    return run(Arguments{program("almanacctl"), "climate"} + arguments);
  };
  const auto station = files.write("station.csv", "\xEF\xBB\xBF" + csv_of(made_days()));
  const Outcome fitted = climate({"fit", station, "--hemisphere", "South"});
  EXPECT_THAT(fitted.err, testing::ContainsRegex("Winter +0.[0-9]+ / 0.[0-9]+"));
  const auto world = files.write("world.toml", fitted.out);
  EXPECT_THAT(climate({"report", world, "--html", files.path("page.html")}).out,
              HasSubstr("default: fitted, in the south"));
  EXPECT_THAT(files.read("page.html"), HasSubstr("<svg"));
  EXPECT_THAT(climate({"report", "--config", world, "--csv", world}).err,
              HasSubstr("the world file itself"));
  EXPECT_EQ(climate({"fit", station, "--units", "furlongs"}).status, 2);
  std::filesystem::resize_file(station, 101 << 20);
  EXPECT_THAT(climate({"fit", station}).err, HasSubstr("limit of 100 MiB"));
}

TEST(Ctl, DrawsTheForecastOnlyOnATerminal) {
  const TestServer server;
  server.ctl_text("weather force default storm --for 6h");
  const Terminal terminal(server.ctl_command(words("weather forecast --for 1d")));
  EXPECT_THAT(terminal.await("exit 0"),
              AllOf(HasSubstr("\n" + std::string(18, '!')), HasSubstr("█"), HasSubstr("! storm")));
  EXPECT_THAT(terminal.screen(true), HasSubstr("48;5;141m"));
  EXPECT_THAT(server.ctl_text("weather forecast"),
              AllOf(HasSubstr("forced by 1"), Not(HasSubstr("\x1b")), Not(HasSubstr("!!"))));
}

TEST(Client, OncePrintsTheClockLineOrWhyNot) {
  TestServer server;
  EXPECT_EQ(run(client(server, {"--once"})).out,
            "Spring, year 1 · New moon · Day 17, 08:00 · Cloudy · 10°C\n");
  EXPECT_THAT(run(client(server, {"--once", "--zone", "sunscr"})).err,
              HasSubstr("did you mean 'sunscar'?"));
  EXPECT_THAT(run(client(server)).err, HasSubstr("needs a terminal"));
  server.stop();
  const auto outcome = run(client(server, {"--once"}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cannot reach a server at " + server.endpoints.listen));
}

TEST(Client, TheForecastStartsWithThePresentWeatherWhenItChangedWithinTheHour) {
  const TestServer server("world_clock.start = '8h'");
  for (const auto* line :
       {"weather force default fog", "time advance 30m", "weather force default storm --for 3h"})
    server.ctl_text(line);
  const Terminal terminal(client(server, {"--zone", "default"}));
  EXPECT_THAT(terminal.await("!!!========"), HasSubstr("\n !!!!========"));
}

TEST(Client, ShowsAForcedStormAndReconnectsAfterACrash) {
  TestServer server;
  const Terminal terminal(client(server, {"--zone", "default"}));
  terminal.await("Day 17, 08:00 · Cloudy · 10°C");
  terminal.await("highpeak");
  server.ctl_text("weather force default storm");
  terminal.await("08:00 · Storm");
  terminal.await("forced");

  server.keep_port();
  server.stop(SIGKILL);
  terminal.await("Reconnecting to " + server.endpoints.listen);
  server.start();
  server.try_ctl({"announce", "こんにちは, all"});
  terminal.await("08:00 · Cloudy");
  terminal.await("Announcement: こんにちは, all");
  server.ctl_text("time set +1000d");
  terminal.await("Summer, year 9");

  terminal.press({"Down", "u"});
  terminal.await("Greenwood · ");
  terminal.await("°F");
  terminal.press({"q"});
  EXPECT_THAT(terminal.await("echo"), HasSubstr("exit 0\nicanon\necho"));
}

TEST(Client, NoticesAServerThatHasFrozen) {
  const TestServer server;
  const Terminal terminal(client(server, {"--zone", "default"}));
  terminal.await("Cloudy");
  server.process->signal(SIGSTOP);
  terminal.await("it does not answer");
  server.process->signal(SIGCONT);
  EXPECT_THAT(terminal.await("q quit"), Not(HasSubstr("Reconnecting")));
}

TEST(Client, SurvivesAnySizeAndRestoresTheTerminalWhenInterrupted) {
  const TestServer server;
  const Terminal terminal(client(server, {"--zone", "default"}));
  terminal.await("Cloudy");
  terminal.resize(1, 1);

  terminal.resize(30, 5);
  terminal.await("Too small");
  terminal.resize(120, 40);
  terminal.await("highpeak");
  terminal.press({"C-c"});
  EXPECT_THAT(terminal.await("echo"), HasSubstr("exit 0\nicanon\necho"));
}

TEST(Client, ANightStormCanBeReadWithNoColourOrUtf8) {
  const TestServer server;
  server.ctl_text("time set midnight");
  server.ctl_text("weather force default storm");
  const Terminal plain(Arguments{"LC_ALL=C", "NO_COLOR=1"} + client(server, {"--zone", "default"}));
  const Terminal eight_colours(Arguments{"TERM=screen"} + client(server, {"--zone", "default"}));
  plain.await("| Storm |");
  EXPECT_TRUE(std::ranges::all_of(
      plain.await("!!!!!!"), [](char byte) { return static_cast<unsigned char>(byte) < 0x80; }));
  EXPECT_THAT(plain.screen(true), Not(testing::ContainsRegex("\\[[34][0-8]")));
  eight_colours.await("!!!!!!");
  EXPECT_THAT(eight_colours.screen(true), Not(HasSubstr("38;5")));
}

TEST(Client, HasItsOwnColoursOnATerminalWithDirectColourAndTakesRussianKeys) {
  const TestServer server;
  const Terminal terminal(Arguments{"TERM=xterm-direct"} + client(server, {"--zone", "default"}));
  terminal.await("°C");
  // A number from the palette would be read as a shade of pure blue.
  EXPECT_THAT(terminal.screen(true), testing::ContainsRegex("38;2;[1-9][0-9]+;[1-9][0-9]+;"));
  terminal.press({"г"});
  terminal.await("°F");
}

// A copy of the script beside the programs that are under test, with a build that has nothing to
// do.
class Play : public testing::Test {
 protected:
  Play() {
    namespace fs = std::filesystem;
    fs::permissions(files.write("scripts/build", "#!/bin/sh\n"), fs::perms::owner_all);
    fs::copy_file(source_path("scripts/play"), files.path("scripts/play"));
    fs::create_directory(files.path("build"));
    fs::create_directory_symlink(ALMANAC_BIN, files.path("build/bin"));
  }

  Arguments play(const Arguments& flags) const {
    return Arguments{"XDG_DATA_HOME=" + files.path("home"), "ALMANAC_LISTEN=127.0.0.1:0",
                     "ALMANAC_ADMIN_LISTEN=127.0.0.1:0", files.path("scripts/play")} +
           flags;
  }

  bool has_server() const {
    return std::filesystem::exists(files.path("home/almanac/endpoints.json"));
  }

  const Scratch files;
};

TEST_F(Play, StartsAServerAndStopsItAfterwards) {
  const auto outcome = run(play({"--once"}));
  EXPECT_THAT(outcome.out,
              testing::MatchesRegex(
                  "Spring, year 1 · First quarter · Day 3, 08:00 · [A-Za-z ]+ · -?[0-9]+°C\n"))
      << outcome.err;
  EXPECT_FALSE(has_server());
  EXPECT_EQ(run(play({"--bogus"})).status, 2);
  EXPECT_FALSE(has_server());
}

TEST_F(Play, HostsForFriendsEvenIfTheBrowserGameCannotBeBuilt) {
  files.write("scripts/build", "#!/bin/sh\n[ $1 != almanac-web ] || ! echo 'no em++ here' >&2\n");
  Process host(Arguments{"env"} + play({"--host", "--browser-game", files.path("nowhere")}));
  host.await_start([&] { return host.out().find("Ctrl+C") != std::string::npos; });
  EXPECT_THAT(host.err(), testing::ContainsRegex("no em\\+\\+ here.*could not be built"));
  const std::string out = host.out();
  EXPECT_THAT(out, testing::ContainsRegex("https://127.0.0.1:[0-9]+/#join_secret="));
  EXPECT_THAT(out, HasSubstr("(missing: "));
  const auto start = out.find("almanac://");
  const auto invitation = out.substr(start, out.find('\n', start) - start);
  EXPECT_THAT(run(play({"--once", "--server", invitation})).out, HasSubstr("Day 3, 08:"));
  EXPECT_EQ(run(play({"--once"})).status, 0) << "the host plays too";
  EXPECT_THAT(run(play({"--host"})).err, HasSubstr("already running"));
  host.signal(SIGTERM);
  EXPECT_EQ(host.wait(), 0);
  EXPECT_FALSE(has_server());
}

TEST(NewWorld, GivesItsPresetOnlyToAWorldThatIsNew) {
  const auto name_of = [](const TestServer& server) {
    return server.ctl<v1::GetStatusResponse>("status").name();
  };
  const TestServer fresh("", {"--new-world", "homestead"});
  EXPECT_EQ(name_of(fresh), must(config::load_preset("homestead")).world.name);
  TestServer stored;
  const auto name = name_of(stored);
  stored.stop();
  Process again(stored.command() + Arguments{"--new-world", "homestead"});
  await_ready(again, stored.files.path("data"));
  EXPECT_THAT(stored.ctl_text("status"), HasSubstr(name));
  EXPECT_NE(name, name_of(fresh));
}

TEST_F(Play, JoinsTheRunningServerAndLeavesItRunning) {
  const Terminal first(play({"--zone", "default"}));
  first.await("Spring, year 1");
  EXPECT_EQ(run(play({"--once"})).status, 0);
  EXPECT_TRUE(has_server());
  const TestServer named;
  named.ctl_text("time set winter");
  EXPECT_THAT(run(play({"--once", "--server", named.endpoints.listen})).out, HasSubstr("Winter"));
  first.press({"C-c"});
  first.await("exit");
  EXPECT_FALSE(has_server());
}

}  // namespace
}  // namespace almanac::test
