// A world from before the latest method of weather keeps its past, and gets a corrected future.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "shared/sky/queries/snow.hpp"
#include "tests/support/made_world.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;

// A TestWorld of these rules was stored by release 0.2.0 at that moment, and has just been opened.
config::Settings stored_at(config::Settings settings, GameTime upgrade) {
  settings.clock.start = upgrade;
  set_method(settings, sky::kFirstMethod);
  return settings;
}

std::vector<sky::Method> stored_methods(TestWorld& world) {
  std::vector<sky::Method> methods;
  for (const auto& revision : world.database.load_world().sky.revisions)
    methods.push_back(revision.rules.method);
  return methods;
}

RC_GTEST_PROP(Upgrade, AddsOneRevisionAndKeepsThePastThroughRestartsAndRewinds,
              (std::uint64_t seed)) {
  Chance chance(seed);
  const auto old = stored_at(with_made_fronts(made_world(seed, chance), chance),
                             day(5) + chance.below(30 * kDay));
  const auto as_it_was = timeline_of(old, seed);
  TestWorld world(old, seed);
  GameTime kept_until = world.now();
  for (int step = 0; step < 3; ++step) {
    RC_ASSERT((stored_methods(world) == std::vector{sky::kFirstMethod, sky::kLatestMethod}));
    for (const GameTime time :
         {kept_until - kInstant, kFirstMoment + chance.below(kept_until - kFirstMoment)}) {
      const auto then = sky_of(as_it_was, "fen", time);
      auto now = world.sky("fen", time);
      RC_ASSERT(now.weather.kind.id() == then.weather.kind.id());
      RC_ASSERT(now.calendar().rules() == then.calendar().rules());
      now.next = then.next;  // which is a forecast
      RC_ASSERT(now == then);
    }
    world.advance(chance.below(kDay));
    if (chance.one_in(2)) world.set(world.now() - chance.below(36h));
    kept_until = std::min(kept_until, world.now());
    world.restart();
  }
}

TEST(Upgrade, IsInTheAuditLogOnceAndANewWorldHasNone) {
  TestWorld upgraded(stored_at(config::built_in_world(), day(3)));
  upgraded.restart();
  EXPECT_EQ(upgraded.audit_log(),
            "config reload: revision 2 replaces 1; this release's method of weather applies from "
            "now\n");
  TestWorld fresh;
  fresh.restart();
  EXPECT_THAT(stored_methods(fresh), testing::ElementsAre(sky::kLatestMethod));
}

// Snow never melts here, so it lies until it is forgotten.
constexpr std::string_view kPermafrost =
    "biomes.ice = { weather_weights = { clear = 97, snow = 3 }, heat_bias = -2.5 }";

// The most that the depth drops in a quarter of an hour.
double steepest_drop_cm(const sky::Timeline& timeline, Interval span) {
  double steepest = 0;
  double last = 0;
  for (GameTime time = span.start; time < span.end; time += sky::kQuarter) {
    const double depth = snow_depth_cm(timeline, timeline.rules_at(time).unzoned(), time).value();
    steepest = std::max(steepest, std::exchange(last, depth) - depth);
  }
  return steepest;
}

TEST(OldSnow, FadesAndNeverSteps) {
  const Interval years{day(0), day(6 * 120)};
  EXPECT_LT(steepest_drop_cm(timeline_of(settings_of(kPermafrost), 7), years), 0.04);
  EXPECT_GT(steepest_drop_cm(timeline_of(stored_at(settings_of(kPermafrost), {}), 7), years), 20)
      << "as history has it";
}

TEST(OldSnow, NeverStepsAtAnUpgradeOrAfterIt) {
  for (const double upgrade : {512.0, 512.3, 540.01, 570.5, 576.0}) {
    TestWorld world(stored_at(settings_of(kPermafrost), day(upgrade)), 7);
    EXPECT_LT(steepest_drop_cm(*world.view().timeline, {day(upgrade), day(700)}), 0.1) << upgrade;
    const auto as_it_was = timeline_of(world.settings, 7);
    EXPECT_EQ(world.sky().snow_depth_cm, sky_of(as_it_was, "default", world.now()).snow_depth_cm);
  }
}

TEST(Upgrade, GivesASlowMoonOneFullDayFromThenOn) {
  TestWorld world(
      stored_at(settings_of("calendar.moons = [{ id = 'slow', cycle_days = 328 }]"), day(150)));
  EXPECT_EQ(world.sky("default", day(149)).moon_phase, sky::MoonPhase::kFull);
  EXPECT_EQ(world.sky().moon_phase, sky::MoonPhase::kWaxingGibbous);
  world.advance(14 * kDay);
  EXPECT_EQ(world.sky().moon_phase, sky::MoonPhase::kFull);
}

}  // namespace
}  // namespace almanac::test
