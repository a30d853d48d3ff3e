// Precipitation, lying snow, cloud cover, the eased figures and the next weather.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "shared/sky/queries/snow.hpp"
#include "shared/sky/timeline/timeline_cache.hpp"
#include "tests/support/made_world.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;

// A clear sky at a steady temperature, which the weather does not change.
config::Settings steady_at(int celsius) {
  return settings_of(fmt::format(R"(
    [weather]
    temp_at_zero_c = {}
    diurnal_amplitude = 0
    jitter = 0
    season_heat = {{ spring = 0, summer = 0, autumn = 0, winter = 0 }}
    heat_delta = {{ snow = 0, rain = 0 }}
    precip_mm_per_hour = {{ snow = 0.4 }}
    [biomes.b]
    weather_weights.clear = 1
    precip_mult = 2)",
                                 celsius));
}

TEST(Snow, BuildsACentimetreForEachMillimetreAndMeltsThreeForEachDegreeDay) {
  TestWorld world(steady_at(-5));
  world.force({.zone = "all", .state = sky::State::kSnow, .intensity = 1, .length = 10h});
  EXPECT_EQ(world.sky().precip_mm_per_hour, 2);
  world.advance(5h + 14min);
  EXPECT_EQ(world.sky().snow_depth_cm, 10);
  world.set(day(40));
  EXPECT_EQ(std::tuple(world.sky().snow_depth_cm, world.sky().precip_mm_per_hour),
            std::tuple(20, 0));
  world.reload(steady_at(2));
  world.advance(2 * kDay);
  EXPECT_EQ(world.sky().snow_depth_cm, 8);
  world.advance(2 * kDay);
  EXPECT_EQ(world.sky().snow_depth_cm, 0);
}

TEST(Snow, StopsAtItsLimitAndFadesAfterAboutAYear) {
  TestWorld world(steady_at(-5));
  world.force({.zone = "all", .state = sky::State::kSnow, .intensity = 1, .length = 9 * kDay});
  const auto depth_on = [&](int number) { return world.sky("default", day(number)).snow_depth_cm; };
  EXPECT_EQ(std::tuple(depth_on(10), depth_on(320), depth_on(352), depth_on(384)),
            std::tuple(200, 200, 100, 0));
}

RC_GTEST_PROP(Snow, IsTheSameWhateverWasAskedBefore, (std::uint64_t seed)) {
  Chance chance(seed);
  auto settings = with_made_fronts(made_world(seed, chance), chance);
  settings.sky.weather.temp_at_zero_c = sky::Micro(static_cast<double>(chance.below(40) - 25));
  settings.sky.weather.precip_mm_per_hour[sky::State::kSnow] =
      sky::Micro(chance.one_in(2) ? 0.01 : 2);
  const auto used = timeline_of(settings, seed);
  const auto zone = used.rules_at({}).zone_at({4, 4});
  GameTime time = day(static_cast<double>(370 + chance.below(70)));
  for (int i = 0; i < 12; ++i) snow_depth_cm(used, zone, time += chance.below(5 * kDay) - kDay);
  auto fresh = used;
  fresh.cache = sky::make_cache();
  RC_ASSERT(snow_depth_cm(used, zone, time) == snow_depth_cm(fresh, zone, time));
}

RC_GTEST_PROP(Eased, FiguresNeverJumpAndFollowTheirRates, (std::uint64_t seed)) {
  Chance chance(seed);
  auto settings = with_made_fronts(made_world(seed, chance), chance);
  settings.sky.weather.blend_minutes = chance.among(std::array{10, 30, 200});
  TestWorld world(settings, seed);
  world.force({.zone = "all",
               .state = chance.among(sky::kAll<sky::State>),
               .start = world.now() + chance.below(9h),
               .length = 1ms + chance.below(2h)});
  const auto& timeline = *world.view().timeline;
  for (GameTime time = world.now(); time < world.now() + 12h; time += 10min) {
    sky::Sky early = sky_of(timeline, "fen", time);
    const GameDuration gap =
        early.eased.holds_for > 0ms ? std::min<GameDuration>(early.eased.holds_for, 1min) : 1ms;
    const sky::Sky late = sky_of(timeline, "fen", time + gap);
    const auto has_changed = late.weather != early.weather || late.cloud_cover != early.cloud_cover;
    const double elevation =
        early.sun.elevation_deg +
        early.sun.elevation_deg_per_hour * (std::chrono::duration<double>(gap) / kHour);
    set_time(early, timeline.calendar(), time + gap);
    if (has_changed && gap > 1ms) continue;
    for (const auto trend : sky::kTrends)
      RC_ASSERT(std::abs((early.eased.*trend).value - (late.eased.*trend).value) < 0.01);
    RC_ASSERT(std::abs(elevation - late.sun.elevation_deg) < 0.2);
  }
}

TEST(Eased, VisibilityFallsOverTheBlendWhenFogIsForced) {
  TestWorld world(steady_at(10));
  world.advance(1h);
  world.force({.zone = "all", .state = sky::State::kFog});
  EXPECT_EQ(std::tuple(world.sky().visibility_m, world.sky().eased.visibility_m,
                       world.sky().eased.holds_for),
            std::tuple(50, sky::Trend{1'000, -1'900}, 30min));
  world.advance(15min);
  EXPECT_EQ(world.sky().eased.visibility_m.value, 525);
  world.advance(15min);
  EXPECT_EQ(world.sky().eased.visibility_m, (sky::Trend{50, 0}));
}

TEST(CloudCover, RisesBeforeNaturalRainWhichNextForetells) {
  for (const auto* preset : {"monsoon", "fronts"}) {
    const auto timeline = timeline_of(must(config::load_preset(preset)));
    const auto all = spells(timeline, sky::ZoneId::unzoned(), {day(1), day(120)});
    int rains = 0;
    for (std::size_t i = 1; i < all.size(); ++i) {
      if (!all[i].weather.traits().precipitates || all[i - 1].weather.traits().precipitates)
        continue;
      const sky::Sky before = sky_of(timeline, "default", all[i].span.start - kMinute);
      EXPECT_GE(before.cloud_cover, 0.8);
      EXPECT_EQ(std::tuple(before.next.value().kind, before.next.value().start),
                std::tuple(all[i].weather.kind, all[i].span.start));
      EXPECT_EQ(before.next.value().from_deg.has_value(), before.cell.has_value());
      ++rains;
    }
    EXPECT_GT(rains, 5);
  }
}

TEST(Next, GivesNothingAwayPastTheHorizon) {
  auto settings = steady_at(10);
  settings.sky.weather.forecast_horizon_hours = 5;
  TestWorld world(settings);
  world.force({.zone = "all", .state = sky::State::kFog, .start = world.now() + 6h});
  EXPECT_FALSE(world.sky().next);
  world.advance(61min);
  EXPECT_EQ(world.sky().next.value().kind.id(), "fog");
}

TEST(Send, CrossesTheMapWithOrWithoutFrontsAndIsKept) {
  for (const bool has_fronts : {false, true}) {
    auto settings = steady_at(10);
    if (has_fronts) settings.sky.weather.fronts.emplace();
    TestWorld world(settings);
    const GameTime start = world.now();
    world.force({.length = 20h, .kind = "storm", .course = world::Course{{5, 105}, 90}});
    world.advance(1h);
    world.restart();
    const auto stormy = [&](sky::Position at) {
      for (const auto& spell : spells(*world.view().timeline, at, {start, start + kDay})) {
        if (spell.weather.forced_by) return spell.span;
      }
      return Interval();
    };
    EXPECT_EQ(stormy({455, 105}), (Interval{start + 8h, start + 12h + 1min}));
    EXPECT_TRUE(stormy({455, 205}).empty());
    const auto& timeline = *world.view().timeline;
    EXPECT_EQ(sky_at(timeline, timeline.rules_at({}).zone_at({455, 105}), world.now())
                  .next.value()
                  .from_deg,
              270);
    EXPECT_THAT(
        world.audit_log(),
        testing::HasSubstr("weather send: #1: storm within 90 tiles of 5,105, going toward 90°"));
    world.reload(steady_at(11));
    EXPECT_FALSE(stormy({455, 105}).empty());
  }
}

TEST(Cells, ThatNobodyWatchesCostNothing) {
  TestWorld world(settings_of(
      "world = { width_plots = 1024, height_plots = 1024 }\nbiomes.b = {}\n[weather.fronts]"));
  world.advance(10 * kDay);
  const sky::TimelineCache& cache = *world.view().timeline->cache;
  EXPECT_LE(cache.blocks.size(), 16U) << "the latest at the zone's point";
  EXPECT_EQ(cache.snow_blocks.size(), 0U);
}

TEST(Send, RefusesWhatItCannotDo) {
  TestWorld world;
  const auto problem = [&](world::Course course, std::optional<GameDuration> length = 1h) {
    return message_of(
        force(*world, world.author, {.length = length, .kind = "rain", .course = course}));
  };
  EXPECT_EQ(problem({{}, 4}),
            "a radius of 4 could pass between the cells; give at least their size, 10 tiles");
  EXPECT_EQ(problem({{}, 40, {}, -1}), "the speed must be from 0 to 10000, not -1");
  EXPECT_THAT(problem({{std::nan(""), 0}, 40}), testing::StartsWith("x must be from"));
  EXPECT_THAT(problem({{}, 40}, std::nullopt), testing::HasSubstr("needs a length"));
  for (int i = 0; i < 100; ++i) ASSERT_EQ(problem({{}, 40, -90, 0}), "accepted");
  EXPECT_THAT(problem({{}, 40}), testing::HasSubstr("limit of 100"));
}

}  // namespace
}  // namespace almanac::test
