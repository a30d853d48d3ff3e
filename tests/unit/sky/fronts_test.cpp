#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "shared/climate/survey/survey.hpp"
#include "shared/sky/queries/explain.hpp"
#include "shared/sky/queries/forecast.hpp"
#include "shared/sky/queries/lightning.hpp"
#include "shared/sky/queries/radar.hpp"
#include "tests/support/made_world.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

sky::Timeline plains_under(std::string_view fronts, std::string_view more = "") {
  return timeline_of(settings_of(fmt::format(R"(
    [weather]
    {}
    [weather.fronts]
    {}
    [biomes.plains]
    heat_bias = 2
    weather_weights = {{ clear = 40, cloudy = 25, rain = 20, storm = 8, fog = 5 }})",
                                             more, fronts)));
}

// Whether it is wet in each hour of 3,000 days, starting `later`.
std::vector<double> wet_hours(const sky::Timeline& timeline, sky::Position at,
                              GameDuration later = {}) {
  std::vector<double> wet;
  const GameTime start = kFirstMoment + later;
  for_each_spell(timeline, at, {start, start + 3'000 * kDay}, [&](const sky::Spell& spell) {
    while (start + std::ssize(wet) * kHour < spell.span.end)
      wet.push_back(spell.weather.traits().precipitates ? 1 : 0);
    return true;
  });
  return wet;
}

double correlation(const std::vector<double>& one, const std::vector<double>& other) {
  const auto mean = [](const auto& a, const auto& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / static_cast<double>(a.size());
  };
  const double a = mean(one, one);  // each is 0 or 1, so this is also its plain mean
  const double b = mean(other, other);
  return (mean(one, other) - a * b) / std::sqrt(a * (1 - a) * b * (1 - b));
}

TEST(Fronts, KeepEachBiomesSharesWithinTwoPoints) {
  double worst = 0;
  for (const auto* preset : {"fronts", "archipelago"}) {
    auto settings = must(config::load_preset(preset));
    settings.sky.weather.match_temperature = false;
    settings.sky.event_weather.clear();
    const auto timeline = timeline_of(settings, 5);
    for (const auto& group : climate::zones_by_climate(timeline.rules_at({}))) {
      const sky::Zone& zone = group.front();
      const auto seasons = climate::survey(timeline, zone, 200, 1);
      for (const auto season : timeline.calendar().season_indexes()) {
        const sky::Odds& weights = (*zone.climates)[season].weights;
        for (const auto kind : zone.kinds->numbers())
          worst = std::max(worst, std::abs(seasons[season][kind].share -
                                           weights[kind].value() / weights.total().value()));
      }
    }
  }
  std::cout << "The largest error of a share is " << 100 * worst << " points\n";
  EXPECT_LT(worst, 0.02);
}

TEST(Fronts, BringRainDownwindAfterTheDistanceOverTheSpeed) {
  for (const auto& [from_deg, speed, downwind] :
       {std::tuple{270, 45, sky::Position{450, 0}}, {0, 30, {0, 300}}, {135, 50, {-354, -354}}}) {
    const auto timeline =
        plains_under(fmt::format("life_hours = 1000\nspeed_tiles_per_hour = {}", speed),
                     fmt::format("wind_from_deg = {}", from_deg));
    const auto here = wet_hours(timeline, {0, 0});
    std::vector<double> by_delay;
    for (int hours = 7; hours <= 13; ++hours)
      by_delay.push_back(correlation(here, wet_hours(timeline, downwind, hours * kHour)));
    EXPECT_EQ(7 + std::ranges::max_element(by_delay) - by_delay.begin(), 10) << from_deg;
    EXPECT_GT(by_delay[3], 0.95);
  }
}

TEST(Fronts, AgreeMoreNearbyThanFarAway) {
  const auto timeline = plains_under("");
  const auto here = wet_hours(timeline, {0, 0});
  const auto across = [&](double tiles) {
    return correlation(here, wet_hours(timeline, {0, tiles}));
  };
  EXPECT_GT(across(40), 0.85);
  EXPECT_NEAR(across(300), 0.57, 0.1);
  EXPECT_LT(across(1'200), 0.15);
  EXPECT_GT(correlation(here, wet_hours(timeline, {450, 0}, 10 * kHour)), 0.65)
      << "as the air arrives";
}

TEST(Fronts, WithASpeedOfZeroStillChangeButComeFromNowhere) {
  const auto timeline = plains_under("speed_tiles_per_hour = 0");
  const auto ahead = forecast(timeline, must(timeline.locate("default", {})), {day(0), day(60)}, 0);
  EXPECT_GT(ahead.spans.size(), 10U);
  EXPECT_FALSE(ahead.spans.back().from_deg);
}

TEST(Fronts, NeverRainInAFrost) {
  const auto timeline = timeline_of(must(config::load_preset("fronts")));
  int rainy = 0;
  for (const sky::Zone& zone : timeline.rules_at({}).zones()) {
    for (GameTime time = day(1); time < day(360); time += 7 * kMinute) {
      if (!weather_at(timeline, zone, time).traits().freezes) continue;
      ++rainy;
      // Snow's chill takes a while to fade, and so may the jump at a season's start.
      ASSERT_GT(temperature_at(timeline, zone, time).celsius.value(), -0.5) << ms(time);
    }
  }
  EXPECT_GT(rainy, 10'000);
}

TEST(Fronts, LetTemperaturesMeetAcrossABorder) {
  const auto timeline = timeline_of(settings_of(R"(
    weather = { default_biome_id = "cold", fronts = {} }
    biomes.cold = { heat_bias = -0.8, weather_weights.clear = 1 }
    biomes.hot = { heat_bias = 0.8, weather_weights.clear = 1 }
    zones = [{ id = "east", biome = "hot", rect = [500, 0, 500, 500] }])"));
  const auto celsius = [&](int x) {
    return temperature_at(timeline, timeline.rules_at({}).zone_at({1.0 * x, 250}), day(40))
        .celsius.value();
  };
  EXPECT_NEAR(celsius(540) - celsius(460), 28.8, 1);
  EXPECT_NEAR(
      temperature_at(timeline, timeline.rules_at({}).zone_at({700, 0}), day(40)).celsius.value(),
      celsius(700), 2)
      << "the map's edge is no border";
  for (int x = 460; x < 540; ++x) EXPECT_NEAR(celsius(x + 1) - celsius(x), 3.3, 3.6) << x;
}

TEST(Fronts, AnswerForAZoneAtAPointThatIsInIt) {
  const auto timeline = timeline_of(must(config::load_preset("archipelago")));
  for (const sky::Zone& zone : timeline.rules_at({}).zones()) {
    const sky::Zone there = timeline.rules_at({}).zone_at(zone.point());
    EXPECT_EQ(there.id, zone.id);
    EXPECT_EQ(sky_at(timeline, zone, day(70)), sky_at(timeline, there, day(70)));
  }
}

TEST(Fronts, RefuseRulesThatCouldNotBeSeen) {
  const auto problem = [](const std::string& keys) {
    return message_of(config::read_world("[weather.fronts]\n" + keys, "w.toml"));
  };
  EXPECT_THAT(
      problem("size_tiles = 50\ncell_tiles = 80"),
      HasSubstr(
          "w.toml:3: weather.fronts.cell_tiles: a cell of 80 tiles is larger than a whole system"));
  EXPECT_THAT(problem("speed_tiles_per_hour = 900"), HasSubstr("would pass in under an hour"));
  EXPECT_THAT(problem("speed_tiles_per_hour = -1"), HasSubstr("speed_tiles_per_hour: expected"));
  EXPECT_EQ(problem(""), "accepted");
  const auto settings = settings_of("[weather.fronts]");
  EXPECT_EQ(settings_of(config::write_world(settings)).sky.weather.fronts, sky::FrontRules());
}

RC_GTEST_PROP(Radar, HasTheWeatherOfEachPositionsOwnSky, (std::uint64_t seed)) {
  Chance chance(seed);
  auto timeline = timeline_of(with_made_fronts(made_world(seed, chance), chance), seed);
  const GameTime time =
      kFirstMoment + kDay + chance.below(chance.one_in(2) ? 300 * kDay : 300'000 * kDay);
  const sky::Path path{sky::Micro(-20), sky::Micro(5), sky::Micro(25), sky::Micro(80),
                       sky::Micro(30)};
  timeline.overrides =
      sky::Overrides({{.id = OverrideId{1},
                       .zone = sky::ZoneId::none(),
                       .state = sky::State::kStorm,
                       .intensity = sky::Micro(1),
                       .span = {time - chance.below(2 * kHour), time + kHour},
                       .path = path},
                      {.id = OverrideId{2},
                       .zone = sky::ZoneId("fen"),
                       .priority = chance.one_in(2) ? -1 : 1,
                       .span = {time - kHour, time + (chance.one_in(2) ? kHour : -kMinute)}}});
  const sky::RadarGrid grid{{-40, -30, 100, 70}, 23, 17};
  const auto found = must(radar(timeline, grid, {time}));
  for (int i = 0; i < 60; ++i) {
    const sky::Position point =
        grid.point(static_cast<int>(chance.below(23)), static_cast<int>(chance.below(17)));
    const sky::Zone zone = timeline.rules_at(time).zone_at(point);
    const sky::Weather weather = sky_at(timeline, zone, time).weather;
    RC_ASSERT(found.kind(found.frames[0], grid.index_at(point)) == weather.kind);
    RC_ASSERT(found.frames[0].intensities[grid.index_at(point)] ==
              weather.intensity.millionths() / 10'000);
    const auto why = explain(timeline, zone, time);
    RC_ASSERT((why.overrides.empty() ? std::nullopt : std::optional(why.overrides[0].id)) ==
              weather.forced_by);
    RC_ASSERT(weather.forced_by || weather.event ||
              zone.kinds->of(why.fall.kind).has_id_of(weather.kind));
  }
}

TEST(Radar, ThatIsTooLargeOrHasNoSizeIsRefused) {
  const sky::Rect map{0, 0, 1'280, 960};
  EXPECT_EQ(must(sky::plan_radar({map}, 10, 1)), (sky::RadarGrid{map, 128, 96}));
  EXPECT_EQ(must(sky::plan_radar({{0, 0, 40'960, 30'720}}, 10, 1)).columns, 128);
  EXPECT_THAT(message_of(sky::plan_radar({map, INT32_MAX, INT32_MAX}, 10, 1)),
              HasSubstr("at most 262144 points"));
  EXPECT_THAT(message_of(sky::plan_radar({map}, 10, 22)),
              HasSubstr("128 columns by 96 rows in 22 frames make 270336"));
  EXPECT_EQ(reason_of(sky::plan_radar({{0, 0, 1, 1e9}, 1'000}, 10, 1)), "over_limit");
  for (const sky::Rect area : {sky::Rect{0, 0, 0, 5}, {0, 0, 5, -5}, {std::nan(""), 0, 5, 5}})
    EXPECT_EQ(reason_of(sky::plan_radar({area}, 10, 1)), "bad_argument");
}

RC_GTEST_PROP(Travel, CoversAPointForJustTheMinutesThatItIsWithinTheRadius, (std::uint64_t seed)) {
  Chance chance(seed);
  const auto up_to = [&](int most) {
    return sky::Micro::from_millionths(chance.below(most * sky::Micro::kPerUnit));
  };
  const sky::Path path{up_to(100), up_to(100), up_to(60), up_to(360),
                       chance.one_in(5) ? sky::Micro() : up_to(300)};
  const GameTime start = kFirstMoment + chance.below(kDay);
  const Interval life{start, start + kInstant + chance.below(3 * kHour)};
  const sky::Position point = sky::Cell::at({up_to(100).value(), up_to(100).value()}, 5).centre();
  const Interval covered = time_covered(path, life, point);
  for (GameTime time = start; time < life.end; time += kMinute / 3) {
    const sky::Position centre = centre_at(path, start, time);
    const double apart = std::hypot(centre.x - point.x, centre.y - point.y) - path.radius.value();
    RC_ASSERT(covered.contains(time) == covers_at(path, start, time, point));
    RC_ASSERT(std::abs(apart) < 1e-6 || covered.contains(time) == (apart < 0));
  }
}

TEST(Fronts, StrikeWithLightningOnlyUnderTheStorm) {
  const auto timeline = plains_under("");
  const auto strikes = must(lightning(timeline, {0, 0, 400, 300}, {day(30), day(40)}));
  ASSERT_GT(strikes.size(), 100U);
  for (const sky::Strike& strike : strikes)
    ASSERT_EQ(
        weather_at(timeline, timeline.rules_at({}).zone_at(strike.position), strike.time).state(),
        sky::State::kStorm);
}

}  // namespace
}  // namespace almanac::test
