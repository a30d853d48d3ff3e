#include <gmock/gmock.h>

#include "server/sim/sky/reload.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using sky::EventKind;
using sky::State;

TEST(Clock, UnevenStepsGiveWhatOneBigStepGives) {
  const auto settings = settings_of("world_clock = { start = '25000d', day_length_minutes = 7.3 }");
  TestWorld stepped(settings);
  TestWorld at_once(settings);
  for (auto* world : {&stepped, &at_once}) must(set_scale(**world, world->author, 1.37));
  Chance chance(1);
  std::chrono::nanoseconds total{0};
  while (stepped.now() < day(25'030)) {
    const std::chrono::nanoseconds step(chance.below(chance.one_in(2) ? 1'000 : 3'000'000'000));
    stepped.run(step);
    total += step;
  }
  at_once.run(total);
  EXPECT_EQ(stepped.now(), at_once.now());
  EXPECT_EQ(stepped.events(), at_once.events());
}

TEST(Clock, EveryMinuteOfADayReadsBackAsSet) {
  TestWorld world;
  for (int minute = 0; minute < 1440; ++minute) {
    world.set(must(sky::parse_moment(fmt::format("{:02}:{:02}", minute / 60, minute % 60),
                                     world.view().time_context())));
    ASSERT_EQ(std::pair(world.sky().date.hour, world.sky().date.minute),
              std::pair(minute / 60, minute % 60));
  }
}

TEST(Clock, PauseAndScaleSurviveARestartAndDowntimeDoesNotCount) {
  TestWorld world(settings_of(""));
  must(set_scale(*world, world.author, 2));
  world.run(30s);
  must(pause(*world, world.author));
  world.run(1h);
  world.commit();
  world.restart(5h);
  EXPECT_EQ(world.view().pace(), (sky::Pace{2, 0, true}));
  must(resume(*world, world.author));
  world.commit();
  world.restart(5h);
  EXPECT_EQ(world.now(), day(0) + 9h);
}

TEST(Clock, CatchesUpOnDowntimeAsASkip) {
  TestWorld world(
      settings_of("world_clock = { day_length_minutes = 1440, downtime = 'catch_up' }"));
  world.force({.zone = "default", .state = State::kFog});
  world.restart(50h);
  EXPECT_EQ(world.now(), day(0) + 58h);
  EXPECT_EQ(world.events(EventKind::kSkip).size(), 1U);
  EXPECT_FALSE(world.sky("default", day(1)).weather.forced_by)
      << "the force ended when the server stopped";
  world.restart(-3h);
  EXPECT_EQ(world.now(), day(0) + 58h) << "a system clock that goes back moves nothing";
}

TEST(Clock, RunsAtTheEmptyScaleWhileNobodyPlays) {
  TestWorld world(settings_of("world_clock.empty_scale = 0.25"));
  world.run(4min);
  EXPECT_EQ(world.now(), day(0) + 9h);
  EXPECT_EQ(world.view().pace(), (sky::Pace{1, 15'000, false}));
  world.game().enter(world.game().roster().add({}));
  world.run(4min);
  EXPECT_EQ(world.now(), day(0) + 13h);
}

TEST(Clock, PausesAtTheEndOfTheCalendar) {
  TestWorld world;
  const GameTime end = world.view().calendar().last_moment();
  world.set(end - 1h);
  world.run(1h);
  EXPECT_EQ(world.now(), end);
  EXPECT_TRUE(world.view().clock.paused);
  EXPECT_EQ(reason_of(resume(*world, world.author)), "over_limit");
  EXPECT_EQ(reason_of(plan_advance(world.view(), 1ms)), "over_limit");
}

TEST(Clock, RefusesBadMovesAndScales) {
  TestWorld world;
  EXPECT_EQ(reason_of(plan_advance(world.view(), 120 * kDay)), "accepted");
  EXPECT_EQ(reason_of(plan_advance(world.view(), 120 * kDay + 1ms)), "over_limit");
  EXPECT_EQ(reason_of(plan_set(world.view(), world.now() - 1ms, false)), "needs_rewind");
  for (const double scale : {0.0, -1.0, 10'000.5, std::nan("")})
    EXPECT_FALSE(set_scale(*world, world.author, scale));
  EXPECT_FALSE(world->has_changes());
}

TEST(Clock, OnlyStartsSkipsAndRewindsRaiseTheEpoch) {
  TestWorld world;
  const auto epoch = [&] { return raw(world.view().clock.epoch); };
  world.advance(2h);
  world.set(world.now());
  EXPECT_EQ(epoch(), 1);
  world.set(day(30));
  world.set(day(20));
  world.restart();
  EXPECT_EQ(epoch(), 4);
}

TEST(Clock, ARestartFinishesAMoveAndNeverReusesItsEpoch) {
  TestWorld whole_way;
  whole_way.advance(100 * kDay);
  TestWorld broken;
  begin_move(*broken, broken.author, must(plan_advance(broken.view(), 100 * kDay)));
  ASSERT_FALSE(broken->continue_move());
  broken.commit();
  ASSERT_FALSE(broken->continue_move());
  broken.restart();
  EXPECT_EQ(broken.now(), whole_way.now());
  EXPECT_EQ(broken.events(), whole_way.events());

  begin_move(*broken, broken.author, must(plan_set(broken.view(), day(500), false)));
  broken.commit();
  broken->continue_move();
  const Epoch shown = broken.view().clock.epoch;
  broken.restart();
  EXPECT_EQ(broken.now(), day(500));
  EXPECT_GT(broken.view().clock.epoch, shown);
  EXPECT_EQ(broken.events(EventKind::kSkip).size(), 1U);
}

TEST(Clock, ALongSkipLeavesAGapThatARewindCuts) {
  TestWorld world(settings_of("world_clock.start = '10d'"));
  world.set(day(130));
  world.set(day(1000));
  world.restart();
  EXPECT_THAT(world.view().timeline->gaps, testing::ElementsAre(Interval{day(130), day(880)}));
  world.set(day(200));
  world.restart();
  EXPECT_THAT(world.view().timeline->gaps, testing::ElementsAre(Interval{day(130), day(200)}));
}

TEST(SkyConfig, TheSeedAndCalendarCannotChange) {
  TestWorld world;
  EXPECT_THAT(
      message_of(plan_reload(world.view(), settings_of("world_clock.days_per_season = 25"))),
      testing::HasSubstr(
          "world_clock.days_per_season is 30 in the stored world and cannot become 25"));
  EXPECT_THAT(message_of(game::start(world.database.load_world(), {settings_of("world.seed = 2")})),
              testing::HasSubstr("world.seed is 1 in the stored world and cannot become 2"));
}

}  // namespace
}  // namespace almanac::test
