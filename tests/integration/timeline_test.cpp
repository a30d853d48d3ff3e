#include <gmock/gmock.h>

#include "shared/sky/time/real_time.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// The events up to and including the next announcement.
std::vector<v1::Event> up_to_announcement(Stream<v1::WatchEventsResponse>& stream) {
  std::vector<v1::Event> events;
  while (events.empty() || events.back().kind() != v1::EVENT_KIND_ANNOUNCEMENT) {
    const auto batch = stream.next();
    events.insert(events.end(), batch.events().begin(), batch.events().end());
  }
  return events;
}

TEST(OneTimeline, ThePlayersForecastIsWhatTheyThenLiveAndWhatHistoryTells) {
  TestServer server;
  server.ctl_text("weather force default storm --at +7h --for 5h");
  server.ctl_text("weather force all fog --at +10h --for 9h --priority -1");
  const auto forecast = call<v1::GetForecastResponse>(server.world(), R"({"sample_count": 24})");
  ASSERT_EQ(forecast.to_ms() - forecast.from_ms(), (3 * kDay).count());

  auto watcher = server.watch();
  auto sky = watcher.next().sky();
  const auto admin = server.admin();
  for (const auto& sample : forecast.samples()) {
    const auto span = std::ranges::find_if(
        forecast.spans(), [&](const auto& each) { return each.end_ms() > sample.game_ms(); });
    ASSERT_EQ(std::tuple(sky.time().game_ms(), sky.state(), sky.forced(), sky.temperature_c()),
              std::tuple(sample.game_ms(), span->state(), span->forced(), sample.temperature_c()));
    sky =
        watcher.after(call<v1::AdvanceTimeResponse>(admin, R"({"length": {"text": "3h"}})")).sky();
  }
  server.ctl_text("weather force all snow");
  server.restart(SIGKILL);
  const auto history =
      server.ctl<v1::ForecastWeatherResponse>("weather forecast --from -3d --for 3d");
  ASSERT_EQ(history.spans_size(), forecast.spans_size());
  for (int i = 0; i < history.spans_size(); ++i)
    EXPECT_EQ(history.spans(i).DebugString(), forecast.spans(i).DebugString());
}

TEST(OneTimeline, PlayersSeeNoFurtherThanTheHorizon) {
  const TestServer server("weather.forecast_horizon_hours = 12");
  const auto world = server.world();
  const auto cut = call<v1::GetForecastResponse>(world, R"({"length": {"text": "1y"}})");
  EXPECT_EQ(cut.spans().rbegin()->end_ms(), (20 * kHour).count());
  EXPECT_EQ(outcome_of<v1::GetForecastRequest>(world, R"({"from": {"text": "+12h"}})"),
            "OUT_OF_RANGE beyond_horizon");
  EXPECT_EQ(outcome_of<v1::GetForecastRequest>(world, R"({"page_token": "999999999-9999999999"})"),
            "OUT_OF_RANGE beyond_horizon");
  EXPECT_EQ(outcome_of<v1::ListLightningRequest>(world, R"({"from": {"text": "+13h"}})"),
            "OUT_OF_RANGE beyond_horizon");
  server.ctl_text("weather force all storm");
  EXPECT_GT(call<v1::ListLightningResponse>(world).strikes_size(), 500);
}

TEST(OneTimeline, ASkipOf1000DaysSendsEachClientOneNoticeAndEachOnceEventOnce) {
  const TestServer server(
      "events = [{ id = 'market', game_hour = 9 }, { id = 'bell', game_hour = 10, on_skip = 'drop' "
      "}]");
  auto one = server.watch_events();
  auto other = server.watch_events(R"({"zone_id": "mirefen"})");
  auto watcher = server.watch();
  one.next();
  other.next();
  const auto before = watcher.next();

  const auto rehearsal = server.ctl_text("time set +1000d --dry-run");
  EXPECT_THAT(rehearsal, AllOf(HasSubstr("nothing changed"),
                               testing::ContainsRegex("event bell +1000 times +dropped")));
  EXPECT_EQ(server.status().time().day(), 0);
  server.ctl_text("time set +1000d");
  server.ctl_text("announce Done");
  const auto after = watcher.next();
  EXPECT_EQ(std::pair(after.epoch(), after.sky().time().day()),
            std::pair(before.epoch() + 1, 1000L));
  for (auto* stream : {&one, &other}) {
    std::vector<std::string> seen;
    for (const auto& event : up_to_announcement(*stream)) {
      if (event.kind() == v1::EVENT_KIND_SKIP) seen.push_back(event.text());
      if (event.kind() == v1::EVENT_KIND_SCHEDULED)
        seen.push_back(fmt::format("{} x{}", event.name(), event.count()));
      if (stream == &other) EXPECT_THAT(event.zone_id(), testing::AnyOf("", "mirefen"));
    }
    EXPECT_THAT(
        seen, ElementsAre("Time skipped from Spring 1, year 1, 08:00 to Summer 11, year 9, 08:00.",
                          "market x1000"));
  }
}

TEST(OneTimeline, TheEventStreamResumesFromItsCursorAcrossACrash) {
  TestServer server("", {"--keep-events", "1000"});
  server.ctl_text("time advance 1d");
  const auto cursor = server.watch_events().next().cursor();
  ASSERT_GT(cursor, 0);
  server.ctl_text("time advance 9d");
  server.restart(SIGKILL);
  server.ctl_text("announce Back");
  const auto resume = fmt::format(R"({{"after_sequence": {}}})", cursor);
  auto stream = server.watch_events(resume);
  auto expected = cursor;
  for (const auto& event : up_to_announcement(stream)) ASSERT_EQ(event.sequence(), ++expected);
  EXPECT_GT(expected, cursor + 256);

  server.ctl_text("time advance 60d");
  const auto failure = server.watch_events(resume).end();
  EXPECT_EQ(failure.code + " " + failure.reason, "OUT_OF_RANGE events_expired");
}

TEST(OneTimeline, AReloadAppliesFromNowAndABadFileChangesNothing) {
  const auto rules = [](const char* state, const char* zone) {
    return fmt::format(
        "biomes.b.weather_weights.{} = 1\nzones = [{{ id = '{}', biome = 'b', rect = [0, 0, 9, 9] "
        "}}]\n",
        state, zone);
  };
  TestServer server(rules("clear", "old"));
  auto by_name = server.watch(R"({"zone_id": "old"})");
  auto by_position = server.watch(R"({"position": {"x": 1, "y": 1}})");
  by_name.next();
  by_position.next();
  EXPECT_FALSE(server.ctl<v1::ReloadConfigResponse>("config reload").changed());

  server.files.write("world.toml", rules("fog", "new"));
  const auto sky = by_position.after(server.ctl<v1::ReloadConfigResponse>("config reload")).sky();
  EXPECT_EQ(sky.zone_id() + " " + sky.label(), "new Fog");
  EXPECT_EQ(by_name.end().code, "NOT_FOUND");
  EXPECT_EQ(server.sky("--zone old --at -1m").label(), "Clear");

  server.files.write("world.toml", "");
  EXPECT_THAT(server.try_ctl(words("config reload")).err, HasSubstr("world.toml is empty"));
  server.files.write("world.toml", rules("hail", "new"));
  EXPECT_THAT(
      server.try_ctl(words("config reload")).err,
      AllOf(HasSubstr("world.toml:1: biomes.b.weather_weights.hail"), HasSubstr("stay in place")));
  server.process->signal(SIGHUP);
  ASSERT_TRUE(server.process->comes_to_log("weather_weights.hail"));
  EXPECT_EQ(server.status().revision(), 2);

  server.files.write("world.toml", rules("cloudy", "new"));
  server.process->signal(SIGHUP);
  by_position.until([](const auto& frame) { return frame.sky().label() == "Cloudy"; });
  server.restart();
  EXPECT_EQ(server.status().revision(), 3);
  EXPECT_EQ(server.ctl<v1::ListAuditResponse>("audit").entries(0).author(), "SIGHUP");
}

TEST(OneTimeline, StatusAndTheAuditLogSayWhoForcedWhatAndHowToEndIt) {
  const TestServer server;
  const auto reply = server.try_ctl(
      {"--author", "Ýr", "weather", "force", "mirefen", "storm", "--reason", "raid night"});
  EXPECT_THAT(reply.out, HasSubstr("until it is cleared or the server restarts"));
  EXPECT_THAT(server.ctl_text("status"),
              AllOf(HasSubstr("Storm"), HasSubstr("Ýr"), HasSubstr("raid night"),
                    HasSubstr("Spring 17, year 1, 08:00  until"), HasSubstr("weather clear 1")));
  EXPECT_THAT(server.ctl_text("weather force all fog --priority -1 --for real:5m"),
              AllOf(HasSubstr("12h (5m of real time"), HasSubstr("hidden where override 1")));
  const auto why = server.ctl<v1::ExplainWeatherResponse>("weather explain --zone mirefen");
  EXPECT_EQ(std::pair(why.overrides(0).id(), why.overrides(1).id()), std::pair(1L, 2L));
  EXPECT_THAT(server.ctl_text("weather explain --zone mirefen"),
              HasSubstr("Override 1 wins, and hides the natural rain"));
  EXPECT_THAT(server.ctl_text("weather clear --zone mirefen"),
              HasSubstr("Override 2 is for all zones"));
  EXPECT_EQ(server.ctl<v1::ListOverridesResponse>("weather list").overrides_size(), 1);
  EXPECT_EQ(server.ctl<v1::ListOverridesResponse>("weather list --history").overrides_size(), 2);

  for (const auto* line :
       {"time scale 3", "time pause", "time set dawn", "announce Hello", "settlement found Oak"})
    server.ctl_text(line);
  std::vector<std::string> actions;
  const auto audit = server.ctl<v1::ListAuditResponse>("audit");
  for (const auto& entry : audit.entries()) actions.insert(actions.begin(), entry.action());
  EXPECT_THAT(actions, ElementsAre("weather force", "weather force", "weather clear", "time scale",
                                   "time pause", "time set", "announce", "settlement found"));
  EXPECT_EQ(server.ctl<v1::ListAuditResponse>("audit --limit 3").entries_size(), 3);
}

TEST(OneTimeline, ASearchTellsABlizzardFromTheSnowAroundIt) {
  const TestServer server;
  server.ctl_text("time pause");
  server.ctl_text("weather force sunscar snow --at +1h --for 9h");
  server.ctl_text("weather force sunscar blizzard --at +3h --for 2h");
  const auto now = server.status().time().game_ms();
  const auto hours_of = [&](const std::string& flags) {
    const auto span =
        server.ctl<v1::FindWeatherResponse>("weather find --zone sunscar " + flags).spans(0);
    return fmt::format("{} to {}", (span.start_ms() - now) / 3'600'000,
                       (span.end_ms() - now) / 3'600'000);
  };
  EXPECT_EQ(hours_of("--state snow"), "1 to 10");
  EXPECT_EQ(hours_of("--state blizzard"), "3 to 5");
  EXPECT_EQ(hours_of("--state blizzard --after snow"), "3 to 5");
  EXPECT_THAT(server.ctl_text("weather find --state snow --after blizzard"),
              HasSubstr("never follows itself"));
  for (const auto* request : {R"({"state": "WEATHER_STATE_FOG", "heavy": true})",
                              R"({"state": "WEATHER_STATE_FOG", "after_heavy": true})"}) {
    EXPECT_EQ(outcome_of<v1::FindWeatherRequest>(server.admin(), request),
              "INVALID_ARGUMENT bad_argument");
  }
}

TEST(OneTimeline, ASearchThatCannotMatchSaysHowFarItLooked) {
  const TestServer server;
  EXPECT_EQ(
      server.ctl_text("weather find --zone sunscar --state snow --season summer"),
      "No match: the biome 'desert' gives snow no weight in summer.\n"
      "Searched sunscar from Spring 17, year 1, 08:00 to Spring 17, year 101, 08:00 (12000d).\n");
  const auto found = server.ctl<v1::FindWeatherResponse>(
      "weather find --state storm --after fog --moon full --season fall");
  const auto sky = server.sky(fmt::format("--at {}ms", found.spans(0).start_ms()));
  EXPECT_EQ(std::tuple(sky.state(), sky.moon_phase(), sky.local_season()),
            std::tuple(v1::WEATHER_STATE_STORM, v1::MOON_PHASE_FULL, v1::SEASON_AUTUMN));
  EXPECT_THAT(server.try_ctl(words("weather find --state snow --within 900000y")).err,
              HasSubstr("limited to"));
}

TEST(Status, GivesTheTrueCauseOfAWait) {
  TestServer server("world_clock.empty_scale = 0");
  EXPECT_EQ(server.status().waiting_for(), "");
  server.ctl_text("time resume");
  EXPECT_EQ(server.status().waiting_for(), "players");
  EXPECT_THAT(server.ctl_text("status"), testing::HasSubstr("while no player is in the game"));

  // The clock says 08:00, and this anchor makes it 07:30.
  const UtcTime anchor =
      std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) -
      std::chrono::minutes(450);
  server.files.write("world.toml",
                     fmt::format("world_clock = {{ anchor = '{}', day_length_minutes = 1440 }}",
                                 sky::format_instant(anchor)));
  server.ctl_text("config reload");
  EXPECT_EQ(server.status().waiting_for(), "anchor");
  EXPECT_THAT(server.ctl_text("status"), testing::HasSubstr("until real time catches up"));
}

}  // namespace
}  // namespace almanac::test
