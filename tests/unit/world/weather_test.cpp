#include <gmock/gmock.h>

#include "server/sim/game/land/glades.hpp"
#include "server/sim/game/state/settlements.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using sky::State;

Interval span_of(TestWorld& world, const sky::Override& record) {
  return world.view().timeline->overrides.find(record.id)->span;
}

TEST(Force, HoldsAcrossPeriodsAndThenTheNaturalRollReturns) {
  for (const bool skips : {false, true}) {
    TestWorld world;
    const auto natural = *world.view().timeline;
    const GameTime start = world.now();
    world.force({.zone = "default", .state = State::kClear, .length = 40h});
    skips ? world.set(start + 41h) : world.advance(41h);
    const auto history =
        spells(*world.view().timeline, sky::ZoneId::unzoned(), {start - 1h, start + 41h});
    ASSERT_EQ(history.size(), 3U);
    EXPECT_EQ(history[1].span, (Interval{start, start + 40h}));
    EXPECT_EQ(world.sky().weather, sky_of(natural, "default", world.now()).weather);
  }
}

TEST(Force, TheNextOneShowsWhenTheWinnerEnds) {
  TestWorld world;
  world.force({.zone = "mirefen", .state = State::kFog, .priority = 5, .length = 1h});
  world.force({.zone = "mirefen", .state = State::kRain, .length = 3h});
  world.force({.zone = "ALL", .state = State::kSnow, .length = 2h});
  EXPECT_EQ(world.sky("sunscar").weather.state(), State::kSnow);
  for (const State state : {State::kFog, State::kSnow, State::kRain}) {
    EXPECT_EQ(world.sky("mirefen").weather.state(), state);
    world.advance(1h);
  }
  EXPECT_FALSE(world.sky("mirefen").weather.forced_by);
}

TEST(Force, ARestartEndsAPlainOneAndKeepsWhatItHeld) {
  TestWorld world;
  const GameTime start = world.now();
  const auto plain = world.force({.zone = "default", .state = State::kStorm});
  const auto planned = world.force({.zone = "default", .state = State::kFog, .start = start + 9h});
  const auto timed = world.force({.zone = "mirefen", .state = State::kSnow, .length = 5h});
  const auto kept = world.force({.zone = "sunscar", .state = State::kRain, .persist = true});
  world.advance(2h);
  world.restart();
  EXPECT_EQ(span_of(world, plain), (Interval{start, start + 2h}));
  EXPECT_TRUE(span_of(world, planned).empty());
  EXPECT_THAT(world.view().timeline->overrides.live(world.now()),
              testing::ElementsAre(timed, kept));
}

TEST(Force, ABadOneChangesNothing) {
  TestWorld world;
  const std::pair<world::Force, const char*> cases[] = {
      {{.zone = "nowhere"}, "unknown_zone"},
      {{.zone = ""}, "bad_argument"},
      {{.zone = "all", .intensity = 1.1}, "bad_argument"},
      {{.zone = "all", .intensity = std::nan("")}, "bad_argument"},
      {{.zone = "all", .heavy = true}, "bad_argument"},
      {{.zone = "all", .start = world.now() - 1ms}, "in_the_past"},
      {{.zone = "all", .length = 0h}, "bad_time"},
      {{.zone = "all", .reason = "\x1b[2J"}, "bad_text"},
      {{.zone = "all", .reason = std::string(281, 'x')}, "over_limit"}};
  for (const auto& [command, reason] : cases)
    EXPECT_EQ(reason_of(force(*world, world.author, command)), reason);
  EXPECT_EQ(reason_of(clear(*world, world.author, OverrideId{1})), "unknown_override");
  EXPECT_FALSE(world->has_changes());
}

TEST(Force, StopsAtTheLimitOfLiveOverrides) {
  TestWorld world;
  std::vector<sky::Override> many;
  for (std::int64_t id = 1; id <= 10'000; ++id)
    many.push_back({.id = OverrideId{id}, .span = {world.now(), kNever}});
  world->put(many);
  EXPECT_EQ(reason_of(force(*world, world.author, {.zone = "all"})), "over_limit");
  world.clear(OverrideId{17});
  EXPECT_EQ(raw(world.force({.zone = "all"}).id), 10'001);
}

TEST(Rewind, CutsWhatFinishedCarriesWhatIsInForceAndLeavesWhatIsScheduled) {
  TestWorld world(settings_of("world_clock.start = '0d'"));
  const auto force = [&](double start, double days) {
    return world.force({.zone = "default", .start = day(start), .length = day(days) - day(0)});
  };
  const auto before = force(1, 1);
  const auto across = force(4, 2);
  const auto after = force(6, 1);
  const auto old_in_force = force(3, 9);
  const auto new_in_force = force(8, 3);
  const auto scheduled = force(20, 1);
  world.set(day(10));
  EXPECT_EQ(must(plan_set(world.view(), day(5), true)).cut_overrides, 2U);
  world.set(day(5));
  world.restart();
  EXPECT_EQ(span_of(world, before), before.span);
  EXPECT_EQ(span_of(world, across), (Interval{day(4), day(5)}));
  EXPECT_EQ(world.view().timeline->overrides.find(after.id), nullptr);
  EXPECT_EQ(span_of(world, old_in_force), (Interval{day(3), day(7)}));
  EXPECT_EQ(span_of(world, new_in_force), (Interval{day(5), day(6)}));
  EXPECT_EQ(span_of(world, scheduled), scheduled.span);
  EXPECT_THAT(
      world.database.load_audit(0, 100),
      testing::Contains(testing::Field(&world::AuditEntry::detail, testing::StartsWith("#3:"))));
}

TEST(Rewind, KeepsAnOverrideThatWasClearedBeforeItHeld) {
  TestWorld world(settings_of("world_clock.start = '0d'"));
  const auto passed = world.force({.zone = "default", .start = day(2), .length = kHour});
  const auto coming = world.force({.zone = "default", .start = day(8), .length = kHour});
  world.clear(world::EveryOverride());
  world.set(day(3));
  EXPECT_EQ(must(plan_set(world.view(), day(1), true)).cut_overrides, 0U);
  world.set(day(1));
  world.restart();
  EXPECT_EQ(span_of(world, passed), (Interval{day(2), day(2)}));
  EXPECT_EQ(span_of(world, coming), (Interval{day(8), day(8)}));
}

TEST(Reload, AppliesFromNowAndARewindBringsTheCurrentRulesAlong) {
  const auto only = [](const char* state) {
    return settings_of(fmt::format("biomes.b.weather_weights.{} = 1", state));
  };
  TestWorld world(only("clear"));
  const auto state_on = [&](double days) {
    return world.sky("default", day(days)).weather.state();
  };
  world.set(day(2.1));
  world.reload(only("fog"));
  world.set(day(4));
  world.reload(only("cloudy"));
  world.restart();
  EXPECT_EQ(std::tuple(state_on(2.09), state_on(2.1), state_on(4)),
            std::tuple(State::kClear, State::kFog, State::kCloudy));
  world.set(day(1));
  world.restart();
  EXPECT_EQ(std::tuple(state_on(0.9), state_on(1), state_on(3)),
            std::tuple(State::kClear, State::kCloudy, State::kCloudy));
}

TEST(Reload, EndsTheOverridesOfARemovedZoneWhosePastStaysReadable) {
  TestWorld world;
  const GameTime start = world.now();
  world.force({.zone = "mirefen", .state = State::kSnow, .persist = true});
  world.advance(2h);
  world.reload(settings_of("zones = [{ id = 'new', biome = 'forest', rect = [0, 0, 1, 1] }]"));
  const auto& timeline = *world.view().timeline;
  EXPECT_TRUE(timeline.overrides.live(world.now()).empty());
  EXPECT_EQ(sky_of(timeline, "mirefen", start + 1h).weather.state(), State::kSnow);
  EXPECT_EQ(reason_of(timeline.locate("mirefen", world.now())), "unknown_zone");
  EXPECT_THAT(message_of(timeline.locate("new", start)),
              testing::HasSubstr("added to the rules after that moment"));
}

TEST(Settlements, AboutOnePlotInThreeHasAGlade) {
  int glades = 0;
  for (int i = 0; i < 90'000; ++i)
    glades += land::has_glade(Seed{1}, {300, 300}, {i % 300, i / 300}) ? 1 : 0;
  EXPECT_NEAR(glades, 30'000, 500);
}

TEST(Settlements, TakeTheNearestFreeGladeUntilThereIsNone) {
  TestWorld world(settings_of("world = { width_plots = 9, height_plots = 7 }"));
  const sky::Position near{31, 200};
  std::vector<double> distances;
  for (int x = 0; x < 9; ++x) {
    for (int y = 0; y < 7; ++y) {
      const auto centre = terrain::centre_of(terrain::PlotId{x, y});
      if (land::has_glade(Seed{1}, {9, 7}, {x, y}))
        distances.push_back(std::hypot(centre.x - near.x, centre.y - near.y));
    }
  }
  ASSERT_GT(distances.size(), 5U);
  std::ranges::sort(distances);
  for (std::size_t i = 0; i < distances.size(); ++i) {
    const auto centre =
        centre_of(must(found(world.game(), world.author, {fmt::format("Þorp {}", i), near})).plot);
    EXPECT_DOUBLE_EQ(std::hypot(centre.x - near.x, centre.y - near.y), distances[i]);
  }
  EXPECT_EQ(reason_of(found(world.game(), world.author, {"One more"})), "no_free_glade");
  EXPECT_EQ(reason_of(found(world.game(), world.author, {"þORP 1"})), "name_taken");
  EXPECT_EQ(reason_of(found(world.game(), world.author, {"Off", sky::Position{360, 0}})),
            "bad_argument");
}

}  // namespace
}  // namespace almanac::test
