// The weather of an event on a real clock is forecast, and then comes as forecast.
#include <gmock/gmock.h>

#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

// The game's clock and the machine's both start at a midnight, and keep the same pace.
config::Settings with_raid(std::string_view keys = "utc_hour = 18", std::string_view clock = "") {
  return settings_of(fmt::format(R"(
    biomes.b.weather_weights.clear = 1
    [world_clock]
    start = "0h"
    day_length_minutes = 1440
    {}
    [[events]]
    id = "raid"
    weather = {{ zone = "all", kind = "storm", for = "2h" }}
    {})",
                                 clock, keys));
}

std::vector<Interval> storms_during(const TestWorld& world, Interval span) {
  std::vector<Interval> found;
  for (const auto& spell : spells(*world.view().timeline, sky::ZoneId::unzoned(), span)) {
    if (spell.weather.state() == sky::State::kStorm) found.push_back(spell.span);
  }
  return found;
}

// The hours from now at which a storm is forecast to begin.
std::vector<std::int64_t> raids_ahead(const TestWorld& world) {
  std::vector<std::int64_t> hours;
  for (const Interval storm : storms_during(world, world.view().ahead(72)))
    hours.push_back((storm.start - world.now()) / kHour);
  return hours;
}

TEST(RealEvents, DoNotPileUpWhileTheClockWaitsForItsAnchor) {
  const TestWorld world(with_raid("utc_hour = 18", "anchor = '2200-01-01T00:00:00Z'"));
  EXPECT_EQ(world.view().timeline->overrides.size(), 1U);
}

TEST(RealEvents, AreForecastUpToTheHorizonAndLivedAsForecast) {
  TestWorld world(with_raid());
  EXPECT_THAT(raids_ahead(world), ElementsAre(18, 42, 66));
  const Interval days = world.view().ahead(72);
  const auto forecast = storms_during(world, days);
  for (int hour = 1; hour <= 72; ++hour) {
    world.run(1h);
    ASSERT_EQ(world.sky().weather.forced_by.has_value(), hour % 24 == 18 || hour % 24 == 19);
    if (hour % 7 > 0) continue;
    world.commit();
    world.restart();
  }
  EXPECT_EQ(storms_during(world, days), forecast);
  EXPECT_THAT(raids_ahead(world), ElementsAre(18, 42, 66));
  EXPECT_EQ(world.view().timeline->overrides.size(), 6U) << "each is scheduled once";
  EXPECT_EQ(world.events(sky::EventKind::kStormWarning).size(), 3U);
}

TEST(RealEvents, OneThatAnOperatorClearsStaysClearedThroughARestartAReloadAndARewind) {
  TestWorld world(with_raid());
  world.run(5h);
  world.clear(OverrideId{1});
  world.clear(OverrideId{3});
  world.restart();
  world.reload(with_raid("utc_hour = 18\nmessage = 'To arms'"));
  world.set(day(0));
  world.restart();
  EXPECT_THAT(raids_ahead(world), ElementsAre(37));
  world.run(14h);
  EXPECT_FALSE(world.sky().weather.forced_by);
  EXPECT_EQ(world.events(sky::EventKind::kScheduled).size(), 1U) << "the event itself still fires";
}

TEST(RealEvents, FollowAReload) {
  TestWorld world(with_raid());
  world.run(19h);
  world.reload(with_raid("utc_hour = 6"));
  EXPECT_THAT(raids_ahead(world), ElementsAre(0, 11, 35, 59)) << "one that has begun goes on";
  EXPECT_THAT(world.audit_log(), testing::HasSubstr("weather clear: #2"));
  world.restart();
  world.reload(with_raid());
  EXPECT_THAT(raids_ahead(world), ElementsAre(0, 23, 47, 71));
  world.reload(settings_of("biomes.b.weather_weights.clear = 1"));
  EXPECT_THAT(raids_ahead(world), ElementsAre(0));
}

TEST(RealEvents, KeepTheirInstantsThroughASkipAnAdvanceAndAChangeOfPace) {
  TestWorld world(with_raid());
  world.set(day(10));
  world.advance(5 * kDay);
  EXPECT_THAT(storms_during(world, {day(0), world.now()}), IsEmpty());
  EXPECT_THAT(raids_ahead(world), ElementsAre(18, 42, 66));
  must(set_scale(*world, world.author, 0.5));
  world.run(2h);
  EXPECT_THAT(raids_ahead(world), ElementsAre(8, 20, 32, 44, 56, 68));
}

TEST(RealEvents, AfterDowntimeHaveWhatIsLeftUnlessTheyAreDropped) {
  // The second downtime ends in an occurrence that had not been scheduled.
  for (const auto downtime : {19h, 10 * 24h + 19h}) {
    for (const bool reloads : {false, true}) {
      SCOPED_TRACE(fmt::format("{} hours, reloads: {}", downtime.count(), reloads));
      TestWorld once(with_raid());
      TestWorld drop(with_raid("utc_hour = 18\non_skip = 'drop'"));
      for (TestWorld* world : {&once, &drop}) {
        if (reloads) world->settings.world.name = "Renamed";
        world->restart(downtime);
      }
      EXPECT_THAT(storms_during(once, {day(0), day(0.5)}),
                  ElementsAre(Interval{day(0), day(0) + 1h}));
      EXPECT_THAT(raids_ahead(once), ElementsAre(0, 23, 47, 71));
      EXPECT_THAT(raids_ahead(drop), ElementsAre(23, 47, 71));
      EXPECT_EQ(once.events(sky::EventKind::kScheduled).size(), 1U);
      EXPECT_THAT(drop.events(sky::EventKind::kScheduled), IsEmpty());
    }
  }
}

TEST(RealEvents, ThatWereForecastAreInTheHistoryOfADowntimeThatIsCaughtUp) {
  TestWorld world(with_raid("utc_hour = 18", "downtime = 'catch_up'"));
  const auto forecast = storms_during(world, {day(0), day(3)});
  world.restart(43h);
  EXPECT_EQ(storms_during(world, {day(0), day(3)}), forecast);
  EXPECT_THAT(raids_ahead(world), ElementsAre(0, 23, 47, 71));
}

TEST(RealEvents, OneThatIsTakenOutDuringADowntimeBringsNothing) {
  TestWorld world(with_raid());
  world.settings.events.clear();
  world.restart(19h);
  EXPECT_THAT(raids_ahead(world), IsEmpty());
}

TEST(RealEvents, AreScheduledAnewOnceAClockThatWasAheadIsTrusted) {
  TestWorld world(with_raid());
  const UtcTime right = world.utc;
  world.restart(400 * kDay);
  world.database.commit(
      must(game::start(world.database.load_world(), {.now = right, .trusts_clock = true}))
          ->take_changes(),
      100);
  world.utc = right;
  world.restart();
  EXPECT_THAT(raids_ahead(world), ElementsAre(18, 42, 66));
}

}  // namespace
}  // namespace almanac::test
