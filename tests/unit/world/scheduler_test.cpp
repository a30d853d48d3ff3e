#include <gmock/gmock.h>

#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using sky::EventKind;
using sky::State;
using testing::ElementsAre;

constexpr std::string_view kEvents = R"(
  biomes.b.weather_weights.clear = 1
  events = [
    { id = "market", game_hour = 9, warning = "30m", message = "The market opens." },
    { id = "bell", game_hour = "12:15", on_skip = "drop" },
    { id = "reset", utc_hour = 4, warning = "5m" },
    { id = "raid", utc_hour = 20, on_skip = "drop" }])";

std::vector<std::string> told(TestWorld& world, EventKind kind) {
  std::vector<std::string> lines;
  for (const auto& event : world.events(kind)) {
    lines.push_back(fmt::format("{} x{} at {}", event.name, event.count,
                                sky::format_duration(event.time - kFirstMoment)));
  }
  return lines;
}

// What reading the whole sky at every minute would report.
std::vector<std::string> changes_by_the_minute(const sky::Timeline& timeline,
                                               const std::string& zone, Interval span) {
  std::vector<std::string> lines;
  auto last = sky_of(timeline, zone, span.start);
  for (GameTime time = span.start + kMinute; time <= span.end; time += kMinute) {
    const auto sky = sky_of(timeline, zone, time);
    const auto compare = [&](auto before, auto after) {
      if (before != after)
        lines.push_back(fmt::format("{} {}>{}", ms(time), name(before), name(after)));
    };
    compare(last.day_phase, sky.day_phase);
    compare(last.weather.look(), sky.weather.look());
    compare(last.band, sky.band);
    last = sky;
  }
  return lines;
}

TEST(Scheduler, TellsEveryChangeThatAMinuteByMinuteWatchWouldSee) {
  for (const int blend : {0, 30}) {
    TestWorld world(settings_of(fmt::format(R"(
      world_clock.days_per_season = 5
      weather = {{ period_hours = 2, blend_minutes = {}, season_heat.summer = 0.6 }}
      zones = [{{ id = "far", biome = "mountains", rect = [0, 0, 1, 1], latitude = -75 }}])",
                                            blend)));
    const GameTime start = world.now();
    world.advance(20 * kDay);
    for (const std::string zone : {"default", "far"}) {
      std::vector<std::string> lines;
      for (const auto& event : world.events()) {
        const bool is_change = event.kind >= EventKind::kDayPhase && event.kind <= EventKind::kBand;
        if (is_change && (event.zone_id.empty() ? "default" : event.zone_id) == zone) {
          lines.push_back(fmt::format("{} {}>{}", ms(event.time), event.previous, event.name));
        }
      }
      EXPECT_GT(lines.size(), 100U);
      EXPECT_EQ(lines, changes_by_the_minute(*world.view().timeline, zone, {start, world.now()}));
    }
  }
}

TEST(Scheduler, ReloadsLeaveTheEventsOfUntouchedZonesAsTheyWere) {
  const auto rules = [](int reloads) {
    return settings_of(fmt::format(
        R"(
      weather.period_hours = 2
      zones = [{} {{ id = "far", biome = "mountains", rect = [0, 0, 1, 1], latitude = -75 }},
               {{ id = "near", biome = "desert", rect = [1, 1, 1, 1] }}])",
        reloads % 2 == 0 ? "" : "{ id = 'new', biome = 'forest', rect = [5, 5, 1, 1] },"));
  };
  TestWorld steady(rules(0));
  TestWorld reloaded(rules(0));
  Chance chance(5);
  for (int reloads = 1; reloads <= 100; ++reloads) {
    reloaded.advance((1 + chance.below(600)) * kMinute);
    reloaded.reload(rules(reloads));
  }
  steady.advance(reloaded.now() - steady.now());

  const auto news = [](TestWorld& world, const std::string& zone) {
    std::vector<std::string> lines;
    for (const auto& event : world.events())
      if (event.zone_id == zone) lines.push_back(fmt::format("{} {}", ms(event.time), event.text));
    return lines;
  };
  for (const std::string zone : {"default", "far", "near"}) {
    EXPECT_GT(news(steady, zone).size(), 20U);
    EXPECT_EQ(news(reloaded, zone), news(steady, zone));
  }
}

TEST(Scheduler, AnAdvanceFiresEveryEventInOrder) {
  TestWorld world(settings_of(kEvents));
  world.advance(120 * kDay);
  EXPECT_TRUE(std::ranges::is_sorted(world.events(), {}, &sky::Event::time));
  EXPECT_THAT(told(world, EventKind::kYear), ElementsAre("1 x1 at 120d"));
  EXPECT_THAT(
      told(world, EventKind::kSeason),
      ElementsAre("summer x1 at 30d", "autumn x1 at 60d", "winter x1 at 90d", "spring x1 at 120d"));
  EXPECT_EQ(told(world, EventKind::kDay).size(), 120U);
  EXPECT_EQ(told(world, EventKind::kMoon).at(3), "full x1 at 4d");
  EXPECT_EQ(told(world, EventKind::kScheduled).size(), 240U);
  EXPECT_EQ(told(world, EventKind::kScheduledWarning).at(1), "market x1 at 1d8h30m");
}

TEST(Scheduler, ASkipSendsOneNoticeAndFollowsEachPolicy) {
  TestWorld world(settings_of(kEvents));
  world.set(day(1000) + 8h + 45min);
  EXPECT_EQ(world.events().front().kind, EventKind::kSkip);
  EXPECT_EQ(world.events().front().from, day(0) + 8h);
  EXPECT_THAT(told(world, EventKind::kScheduled), ElementsAre("market x1000 at 1000d8h45m"));
  EXPECT_THAT(told(world, EventKind::kSeason), ElementsAre("summer x33 at 1000d8h45m"));
  EXPECT_THAT(told(world, EventKind::kMoon), ElementsAre("new x1000 at 1000d8h45m"));
  EXPECT_EQ(world.events(EventKind::kScheduledWarning).at(0).due_in, 15min);
  EXPECT_EQ(world.events(EventKind::kSkip).size(), 1U);
  EXPECT_LE(world.events().size(), 10U) << "at most one of each kind";
}

TEST(Scheduler, WarnsOfAStormAnHourAheadOrAsSoonAsItIsKnown) {
  TestWorld world(settings_of(kEvents));
  world.force(
      {.zone = "default", .state = State::kStorm, .start = day(0) + 8h + 20min, .length = 1h});
  world.force(
      {.zone = "default", .state = State::kStorm, .start = day(0) + 15h + 1s, .length = 1h});
  world.force({.zone = "default", .state = State::kStorm, .start = day(0) + 16h, .length = 1h});
  world.advance(6h + 30min);
  world.restart();
  world.advance(kDay);
  EXPECT_THAT(told(world, EventKind::kStormWarning),
              ElementsAre("storm x1 at 8h", "storm x1 at 14h1s"));
  EXPECT_EQ(world.events(EventKind::kStormWarning).at(0).due_in, 20min);
}

TEST(Scheduler, UtcEventsFireWhilePausedAndFollowTheirPolicyOverDowntime) {
  TestWorld world(settings_of(kEvents));
  must(pause(*world, world.author));
  for (int minute = 0; minute < 24 * 60; ++minute) world.run(1min);
  EXPECT_THAT(told(world, EventKind::kScheduled), ElementsAre("reset x1 at 8h", "raid x1 at 8h"));
  EXPECT_EQ(world.events(EventKind::kScheduledWarning).at(0).due_in, 5min);
  world.restart(72h);
  world.restart();
  world.restart(-25h);
  for (int minute = 0; minute < 3 * 60; ++minute) world.run(1min);
  EXPECT_THAT(told(world, EventKind::kScheduled),
              ElementsAre("reset x1 at 8h", "raid x1 at 8h", "reset x3 at 8h"));
}

TEST(Scheduler, CrashesNeitherRepeatNorLoseAnEvent) {
  TestWorld steady;
  TestWorld crashing;
  Chance chance(3);
  while (crashing.now() < day(40)) {
    crashing.run(std::chrono::milliseconds(chance.below(200'000)));
    const GameTime reached = crashing.now();
    if (!chance.one_in(3)) continue;
    crashing->simulate_toward(reached + 2h);  // and this is never committed
    crashing.restart();
  }
  steady.advance(crashing.now() - steady.now());
  EXPECT_EQ(crashing.events(), steady.events());
}

}  // namespace
}  // namespace almanac::test
