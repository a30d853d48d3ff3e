// The preset archipelago, through the real programs.
#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>

#include "tests/support/plain_player.hpp"
#include "tests/support/terminal.hpp"
#include "tests/support/test_relay.hpp"

namespace almanac::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const Arguments kIsles{"--preset", "archipelago"};

TEST(OwnWorld, FillsTheOldFieldsWithTheNearestValuesThroughARelayToo) {
  const TestNats nats;
  const TestServer server("", kIsles + Arguments{"--nats", nats.url()});
  const TestRelay relay(nats.url());
  ASSERT_TRUE(relay.comes_to_serve());
  const auto forced =
      server.ctl<v1::ForceWeatherResponse>("weather force caldera ashfall --for 1h");
  for (const auto& address : {server.endpoints.listen, relay.endpoints.listen}) {
    const v1::Sky sky =
        Stream<v1::WatchSkyResponse>(address, R"({"zone_id": "caldera"})").after(forced).sky();
    EXPECT_EQ(std::tuple(sky.kind_id(), sky.state(), sky.label(), sky.values().at("engine_wear")),
              std::tuple("ashfall", v1::WEATHER_STATE_SNOW, "Ashfall", 0.3));
    EXPECT_EQ(std::tuple(sky.time().season_id(), sky.time().season(), sky.days_per_season()),
              std::tuple("dry", v1::SEASON_SUMMER, 30));
    const v1::Date& date = sky.time().date();
    EXPECT_EQ(std::tuple(date.year(), date.month(), date.day(), date.weekday()),
              std::tuple(1490, "Reaping", 8, "Gale"));
    EXPECT_EQ(std::tuple(sky.moons_size(), sky.moons(0).phase(), sky.moon_cycle_days()),
              std::tuple(2, sky.moon_phase(), 25));
    EXPECT_THAT(
        run({program("almanac"), "--server", address, "--once", "--zone", "caldera", "--12-hour"})
            .out,
        HasSubstr("Cinder waxing gibbous · Gale, Reaping 8, 1490, 8:00 am · Ashfall"));
  }
  const auto world = call<v1::GetWorldResponse>(relay.world());
  EXPECT_EQ(std::tuple(world.kinds_size(), world.kinds(3).label(), world.calendar().months_size()),
            std::tuple(9, "Squall", 6));
  const auto ahead = call<v1::GetForecastResponse>(relay.world(), R"({"zone_id": "caldera"})");
  EXPECT_EQ(ahead.spans(0).kind_id(), "ashfall");
}

TEST(OwnWorld, AnOperatorFindsExplainsAndPrintsIt) {
  const TestServer server("", kIsles);
  const auto found = server.ctl<v1::FindWeatherResponse>(
      "weather find --zone bleach --kind sandstorm --after cloudy --season dry --moon "
      "cinder:full");
  const v1::Sky then =
      server.sky(fmt::format("--zone bleach --at {}ms", found.spans(0).start_ms()));
  EXPECT_EQ(std::tuple(then.kind_id(), then.local_season_id(), then.moons(1).phase()),
            std::tuple("sandstorm", "dry", v1::MOON_PHASE_FULL));
  EXPECT_THAT(server.ctl_text("weather find --zone caldera --state snow"),
              HasSubstr("gives snow no weight"));
  EXPECT_THAT(server.try_ctl(words("weather find --state fog --season wett")).err,
              HasSubstr("did you mean 'wet'?"));
  EXPECT_THAT(
      server.try_ctl({"weather", "explain", "--zone", "caldera", "--at", "Reaping 10, 1990 noon"})
          .out,
      AllOf(HasSubstr("The event kite_festival brings clear"), HasSubstr("ashfall 34.0%")));
  EXPECT_THAT(server.ctl_text("weather forecast"),
              testing::ContainsRegex("Rest, Reaping 10, 1490, .* event kite_festival"));

  EXPECT_THAT(
      server.ctl_text("calendar"),
      AllOf(
          HasSubstr("Reaping 1490 (The Rains, then The Long Dry)\nEmber  Tide  Gale Stone  Rest\n"),
          HasSubstr("    6     7    >8     9    10*\n"), HasSubstr("9  Cinder is full"),
          Not(HasSubstr("Highsun"))));
  EXPECT_THAT(server.ctl_text("calendar Reaping"), HasSubstr("Reaping 1490"));
  EXPECT_THAT(server.ctl_text("calendar Flood --year 1495"),
              AllOf(HasSubstr("Flood 1495"), Not(HasSubstr("Highsun"))));
  EXPECT_THAT(server.ctl_text("calendar --year"),
              AllOf(HasSubstr("eruption (ashfall"), Not(HasSubstr("Lantern"))));
  EXPECT_THAT(server.ctl_text("calendar 1492"), HasSubstr("Lantern Night 1492"));
  EXPECT_THAT(server.try_ctl(words("calendar 99999999999999999999")).err,
              HasSubstr("past the limit"));
}

TEST(OwnWorld, ShowsInTheSqlViews) {
  TestServer server("", kIsles);
  server.ctl_text("settlement found Kiteside");
  server.ctl_text("weather force all sandstorm --for 1h");
  std::vector<v1::Time> times;
  for (const auto* moment : {"wet:3", "Lantern Night", "Dustmoon 25, 999999"}) {
    ASSERT_EQ(server.try_ctl({"time", "set", moment}).status, 0);
    server.ctl_text("time pause");
    times.push_back(server.status().time());
  }
  const v1::Sky sky = server.sky();
  server.stop();
  SQLite::Database database(server.files.path("data/world.db"));
  const auto ask = [&](const std::string& sql) { return database.execAndGet(sql).getString(); };
  for (const v1::Time& time : times)
    EXPECT_EQ(ask(fmt::format("SELECT text || ' ' || season_id FROM dates WHERE game_day = {}",
                              time.day())),
              time.date().text() + " " + time.season_id());
  EXPECT_EQ(ask("SELECT text FROM today"), sky.time().date().text());
  EXPECT_EQ(ask("SELECT state || ' ' || kind FROM overrides"), "storm sandstorm");
  EXPECT_EQ(ask("SELECT group_concat(DISTINCT season || ' ' || season_id) FROM (SELECT * FROM "
                "chronicles ORDER BY season)"),
            "spring wet,summer dry");
  EXPECT_NEAR(std::stod(ask("SELECT lit FROM moons WHERE id = 'cinder'")), sky.moons(1).lit(),
              1e-6);
}

TEST(OwnWorld, IsPlayedInATerminalWithEitherClock) {
  const TestServer server("", kIsles);
  const Terminal terminal(player_command(server, "Wren"));
  terminal.await("The Long Dry · ◐◑ · Gale, Reaping 8, 1490, 08:00");
  terminal.press({"U"});
  server.ctl_text("weather force all sandstorm --at 13:00");
  server.ctl_text("time advance 270m");
  terminal.await("Sandstorm is due in Tamarind Isle at 1:00 pm.");
  terminal.await("1490, 12:30 pm");
  server.ctl_text("time advance 1h");
  terminal.await("A wall of sand rolls over Tamarind Isle.");
}

TEST(OwnWorld, InTheSouthIsRefusedUntilItSaysWhoseItsSeasonsAre) {
  const std::string rules =
      "weather.latitude = -34\ncalendar.seasons = [{ id = 'summer', days = 9 }, { id = 'winter', "
      "days = 9 }]\n";
  const Scratch files;
  const auto file = files.write("cape.toml", rules);
  for (const Arguments& command :
       {Arguments{program("almanacctl"), "config", "check", file},
        Arguments{program("almanac-server"), "--config", file, "--data", files.path("data"),
                  "--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0"}}) {
    const Outcome refused = run(command);
    EXPECT_NE(refused.status, 0);
    EXPECT_THAT(refused.out + refused.err, HasSubstr("calendar.hemisphere"));
  }
  EXPECT_EQ(TestServer(rules + "calendar.hemisphere = 'south'").sky().local_season_id(), "summer");
}

}  // namespace
}  // namespace almanac::test
