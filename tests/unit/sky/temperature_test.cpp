#include "shared/sky/timeline/temperature.hpp"

#include <gtest/gtest.h>

#include <filesystem>

#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using sky::State;

constexpr std::string_view kSteady = R"(
  weather = { jitter = 0, diurnal_amplitude = 0, season_heat.spring = 0 }
  biomes.b.weather_weights.clear = 1
)";

double largest_step(const sky::Timeline& timeline, const sky::ZoneId& id, Interval span) {
  const auto celsius = [&](GameTime time) {
    return temperature_at(timeline, *timeline.rules_at(time).find(id), time).celsius.value();
  };
  double largest = 0;
  double last = celsius(span.start);
  for (GameTime time = span.start; time < span.end; time += kMinute) {
    const double now = celsius(time);
    largest = std::max(largest, std::abs(now - std::exchange(last, now)));
  }
  return largest;
}

TEST(Temperature, IsTheSumOfItsTerms) {
  const auto timeline = timeline_of(settings_of(
      "weather.jitter = 0\nbiomes.b = { heat_bias = 0.1, weather_weights.cloudy = 1 }"));
  const double t = (15 + 15 / 24.0) / 30;
  const double season =
      0.10 * (1 - t) * (1 - 2 * t) + 0.45 * 4 * t * (1 - t) + 0.15 * t * (2 * t - 1);
  const auto sky = sky_of(timeline, "default", day(45) + 15h);
  EXPECT_NEAR(sky.heat, season + 0.1 - 0.05 + 0.25, 1e-5);
  EXPECT_NEAR(sky.temperature_c, 16 + 18 * sky.heat, 1e-5);
  EXPECT_EQ(sky.band, sky::Band::kHot);
  EXPECT_NEAR(sky_of(timeline, "default", day(45) + 3h).heat, sky.heat - 0.5, 0.01);
}

TEST(Temperature, NeverStepsInAnyShippedWorld) {
  for (const auto& file : std::filesystem::directory_iterator(source_path("config"))) {
    auto settings = must(config::load_world(file.path()));
    settings.clock.anchor.reset();
    TestWorld world(settings);
    world.advance(1h);
    for (const double warmer : {6.0, -4.0, 5.0}) {
      auto& weather = settings.sky.weather;
      weather.temp_at_zero_c += sky::Micro(warmer);
      weather.momentum = weather.momentum * sky::Micro(0.5);
      world.reload(settings);
      world.advance(10min);
    }
    const Interval span{kFirstMoment, kFirstMoment + settings.clock.calendar.longest_year() + kDay};
    for (const auto& zone : world.view().rules().zones()) {
      EXPECT_LE(largest_step(*world.view().timeline, zone.id, span), 0.5)
          << file.path() << " " << zone.written_id();
    }
  }
}

TEST(Temperature, FadesThroughAReloadThatChangesTheScaleOfHeat) {
  TestWorld world(settings_of(kSteady));
  auto settings = world.settings;
  settings.sky.weather.temp_at_zero_c = sky::Micro(4);
  settings.sky.weather.degrees_per_heat = sky::Micro(0.5);
  world.reload(settings);
  for (const double expected : {16, 12, 8, 4, 4}) {
    EXPECT_NEAR(world.sky().temperature_c, expected, 1e-4);
    world.advance(10min);
  }
}

TEST(Temperature, FollowsForcedWeatherOverTheBlend) {
  TestWorld world(settings_of(kSteady));
  world.force({.zone = "default", .state = State::kSnow});
  EXPECT_EQ(world.sky().weather.state(), State::kSnow) << "forced weather is never matched";
  for (const double expected : {0.0, -0.1, -0.2, -0.2}) {
    EXPECT_DOUBLE_EQ(world.sky().heat, expected);
    world.advance(15min);
  }
}

TEST(Temperature, HeatAndColdBearOnNeeds) {
  const auto at_heat = [](double heat) {
    auto settings = settings_of(kSteady);
    settings.sky.biomes["b"].heat_bias = sky::Micro(heat);
    return sky_of(timeline_of(settings), "default", day(1)).exposure;
  };
  EXPECT_EQ(at_heat(0.6), sky::Exposure());
  EXPECT_EQ(at_heat(-0.6), sky::Exposure());
  EXPECT_EQ(at_heat(0.9), (sky::Exposure{1.6, 1, 1}));
  EXPECT_EQ(at_heat(5), (sky::Exposure{2, 1, 1}));
  EXPECT_EQ(at_heat(-1), (sky::Exposure{1, 1.35, 0.75}));
  EXPECT_EQ(at_heat(-5), (sky::Exposure{1, 1.6, 0.5}));
}

TEST(Temperature, WindChillFollowsTheIndexAndNeverWarms) {
  EXPECT_NEAR(sky::feels_like_c(-10, 20 / 3.6), -17.9, 0.1);
  EXPECT_EQ(sky::feels_like_c(-10, 0), -10);
  EXPECT_EQ(sky::feels_like_c(25, 20), 25);
}

TEST(Effects, AreThoseOfTheTable) {
  struct Row {
    State state;
    double intensity;
    std::array<double, 6> figures;
  };
  const Row rows[] = {{State::kClear, 1, {1000, 1, 0, 0, 1, 1}},
                      {State::kCloudy, 1, {900, 1, 0, 0, 0.9, 0.95}},
                      {State::kRain, 0.699, {500, 0.95, 0.3, 1, 0.85, 1.3}},
                      {State::kRain, 0.7, {200, 0.85, 0.6, 2, 0.7, 1.3}},
                      {State::kStorm, 0, {200, 0.85, 0.7, 2.5, 0.6, 1.1}},
                      {State::kSnow, 0.699, {300, 0.75, 0.4, 1.5, 0.9, 0.25}},
                      {State::kSnow, 0.7, {100, 0.6, 0.7, 3, 0.8, 0.25}},
                      {State::kFog, 1, {50, 1, 0.2, 0, 0.9, 1}},
                      {State::kDrought, 1, {1000, 1, 0, 0, 1, 0.5}}};
  TestWorld world;
  for (const auto& row : rows) {
    world.force({.zone = "all", .state = row.state, .intensity = row.intensity});
    const auto sky = world.sky();
    EXPECT_EQ((std::array{sky.visibility_m, sky.movement_mult, sky.audio_masking, sky.particles,
                          sky.weather_light, sky.growth_mult}),
              row.figures)
        << name(sky.weather.look());
  }
}

TEST(Effects, AStormRaisesTheWindAndSoaksTheGroundWhichThenDries) {
  TestWorld world(settings_of(kSteady));
  world.force({.zone = "default", .state = State::kStorm, .length = 3h});
  const auto calm = world.sky();
  EXPECT_EQ(calm.wetness, 0);
  world.advance(2h);
  EXPECT_EQ(world.sky().wetness, 1);
  EXPECT_GT(world.sky().wind.speed_mps, 2 * calm.wind.speed_mps);
  world.advance(5h);
  EXPECT_DOUBLE_EQ(world.sky().wetness, 0.5);
  world.advance(2h);
  EXPECT_EQ(world.sky().wetness, 0);
}

}  // namespace
}  // namespace almanac::test
