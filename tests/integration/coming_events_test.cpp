// What a forecast page is told of the time ahead agrees with what then happens.
#include <gmock/gmock.h>

#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

v1::ListComingEventsResponse coming_in(const TestServer& server) {
  return call<v1::ListComingEventsResponse>(server.world());
}

TEST(ComingEvents, TheBuiltInCalendarHasItsFourSeasonsAndTwoMoons) {
  std::vector<std::string> listed;
  const auto coming = coming_in(TestServer());
  for (const auto& event : coming.events())
    listed.push_back(event.name() + " on " + event.time().date().text());
  EXPECT_THAT(listed,
              testing::ElementsAre("full on Spring 21, year 1", "new on Spring 25, year 1",
                                   "summer on Summer 1, year 1", "autumn on Autumn 1, year 1",
                                   "winter on Winter 1, year 1", "spring on Spring 1, year 2"));
}

TEST(ComingEvents, EachThenHappensOnItsDay) {
  const TestServer server("", words("--preset archipelago"));
  const auto coming = coming_in(server);
  auto stream = server.watch_events(
      R"({"after_sequence": 0, "kinds": ["EVENT_KIND_SEASON", "EVENT_KIND_MOON", "EVENT_KIND_SCHEDULED"]})");
  const auto length = coming.events().rbegin()->time().game_ms() - server.status().time().game_ms();
  call<v1::AdvanceTimeResponse>(server.admin(),
                                fmt::format(R"({{"length": {{"game_ms": {}}}}})", length));
  std::vector<v1::Event> lived;
  for (std::int64_t cursor = 0; cursor < server.status().event_cursor();) {
    const auto batch = stream.next();
    lived.insert(lived.end(), batch.events().begin(), batch.events().end());
    cursor = batch.cursor();
  }
  std::set<v1::EventKind> kinds;
  for (const auto& event : coming.events()) {
    kinds.insert(event.kind());
    const bool is_moon = event.kind() == v1::EVENT_KIND_MOON;
    const v1::Event* latest = nullptr;
    for (const auto& each : lived) {
      if (each.kind() == event.kind() && each.game_ms() <= event.time().game_ms() &&
          (is_moon ? each.moon_id() == event.moon_id() : each.name() == event.name()))
        latest = &each;
    }
    ASSERT_NE(latest, nullptr) << event.text();
    EXPECT_EQ(latest->name(), event.name());
    EXPECT_EQ(latest->game_ms(), event.time().game_ms()) << event.text();
  }
  EXPECT_EQ(kinds.size(), 3);
}

TEST(ComingEvents, ADrawnDayIsSecretUntilItIsWithinTheHorizon) {
  const TestServer server(R"(
[weather]
forecast_horizon_hours = 24
[[events]]
id = "raid"
on = "summer:1..30"
game_hour = 12
[[events]]
id = "restart"
utc_hour = 4
)");
  const auto time_of = [&](const std::string& name) -> std::optional<std::int64_t> {
    const auto coming = coming_in(server);
    for (const auto& event : coming.events()) {
      if (event.name() == name) return event.time().game_ms();
    }
    return std::nullopt;
  };
  EXPECT_GT(time_of("restart"), server.status().time().game_ms());
  for (int day = 0; day < 50 && !time_of("raid"); ++day) server.ctl_text("time set +1d");
  EXPECT_LE(time_of("raid").value() - server.status().time().game_ms(), kDay.count());
}

TEST(ComingEvents, HaveTheSeasonsOfThePlaceThatIsAskedFor) {
  const TestServer server(R"(
biomes.b = {}
zones = [{ id = "cape", biome = "b", rect = [0, 0, 9, 9], latitude = -34 }]
calendar.moons = []
)");
  const auto next_in = [&](const std::string& place) {
    const auto coming = call<v1::ListComingEventsResponse>(server.world(), place);
    return coming.events().at(0).name() + ": " + coming.events().at(0).text();
  };
  EXPECT_EQ(next_in("{}"), "summer: Summer has come.");
  EXPECT_EQ(next_in(R"({"zone_id": "cape"})"), "winter: Winter has come.");
  EXPECT_EQ(next_in(R"({"position": {"x": 1, "y": 1}})"), "winter: Winter has come.");
  EXPECT_EQ(outcome_of<v1::ListComingEventsRequest>(server.world(), R"({"zone_id": "none"})"),
            "NOT_FOUND unknown_zone");
}

TEST(ComingEvents, AFestivalIsUnderWayUntilItsWeatherEnds) {
  const TestServer server("", words("--preset archipelago"));
  server.ctl_text("time set 54d8h");
  const auto coming = coming_in(server);
  ASSERT_EQ(coming.under_way_size(), 1);
  EXPECT_EQ(coming.under_way(0).name(), "kite_festival");
  EXPECT_EQ(coming.under_way(0).end().game_ms(), ms(day(55)));
  server.ctl_text("time set 55d");
  EXPECT_EQ(coming_in(server).under_way_size(), 0);
}

TEST(ForecastSamples, HaveThePrecipitationOfTheSkyAtThatMoment) {
  const TestServer server("", words("--preset fronts"));
  const auto forecast = call<v1::ForecastWeatherResponse>(
      server.admin(), R"({"zone_id": "mirefen", "length": {"text": "120d"}, "sample_count": 97})");
  const auto admin = server.admin();
  double sum = 0;
  for (const auto& sample : forecast.samples()) {
    const auto inspected = call<v1::InspectSkyResponse>(
        admin,
        fmt::format(R"({{"zone_id": "mirefen", "at": {{"game_ms": {}}}}})", sample.game_ms()));
    EXPECT_EQ(sample.precip_mm_per_hour(), inspected.sky().precip_mm_per_hour());
    sum += sample.precip_mm_per_hour();
  }
  EXPECT_GT(sum, 0);
}

}  // namespace
}  // namespace almanac::test
