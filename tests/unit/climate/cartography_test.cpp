// Shading, colour scales and the estimates between samples, and the report's maps that use them.
#include <gmock/gmock.h>

#include "shared/climate/report/report.hpp"
#include "shared/climate/report/yearly.hpp"
#include "shared/climate/survey/survey.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

constexpr sky::Rect kRidgeArea{-100, -20, 200, 40};

// A ridge of 2,000 m that runs north and south, with the sea at both ends of the map.
float ridge_m(sky::Position at) { return static_cast<float>(2'000 - 25 * std::abs(at.x)); }

template <class Value>
std::vector<float> over_grid(const sky::RadarGrid& grid, Value value_at) {
  std::vector<float> values;
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column)
      values.push_back(value_at(grid.point(column, row)));
  }
  return values;
}

cartography::Land ridge_land() {
  const auto grid = cartography::pixels_over(kRidgeArea, 200);
  return {grid, {over_grid(grid, ridge_m), std::vector<sky::ZoneNumber>(grid.size())}};
}

template <class Value>
cartography::Samples ridge_samples(Value value_at_height) {
  const sky::RadarGrid grid{kRidgeArea, 10, 2};
  const auto altitude = [](sky::Position at) { return std::max(0.0F, ridge_m(at)); };
  return {grid, over_grid(grid, [&](sky::Position at) { return value_at_height(altitude(at)); }),
          over_grid(grid, altitude)};
}

TEST(Cartography, LightsWesternSlopesAndLeavesTheSeaFlat) {
  const auto land = ridge_land();
  const auto light = cartography::hillshade(land.grid, land.scan.heights_m);
  EXPECT_GT(light[land.grid.index_at({-40, 0})], 0.2);
  EXPECT_LT(light[land.grid.index_at({40, 0})], -0.2);
  EXPECT_EQ(light[land.grid.index_at({-90, 0})], 0);
  EXPECT_THAT(cartography::hillshade(land.grid, {}), testing::Each(0));
}

TEST(Cartography, AScaleBlendsBetweenItsStopsAndHoldsPastItsEnds) {
  constexpr auto kStops = std::to_array<cartography::ColourScale::Stop>(
      {{0, {0, 0, 0}}, {10, {100, 0, 0}}, {110, {100, 200, 0}}});
  const cartography::ColourScale scale{"", kStops};
  EXPECT_EQ(scale.colour_at(-5), (sky::Rgb{0, 0, 0}));
  EXPECT_EQ(scale.colour_at(5), (sky::Rgb{50, 0, 0}));
  EXPECT_EQ(scale.colour_at(35), (sky::Rgb{100, 50, 0}));
  EXPECT_EQ(scale.colour_at(1e9), (sky::Rgb{100, 200, 0}));
}

TEST(Cartography, FindsTheTemperatureOfAPeakThatNoSampleIsOn) {
  const auto land = ridge_land();
  const auto celsius_at = [](float metres) { return 15 - 0.0065F * metres; };
  const auto found = downscale_by_lapse(ridge_samples(celsius_at), land);
  for (std::size_t i = 0; i < found.size(); ++i)
    ASSERT_NEAR(found[i], celsius_at(std::max(0.0F, land.height_m(i))), 0.01);
}

TEST(Cartography, DrawsASharpSnowLineBetweenTheSamples) {
  const auto land = ridge_land();
  const auto cover = downscale_by_height(
      ridge_samples([](float metres) { return metres > 1'000 ? 1.0F : 0.0F; }), land);
  for (std::size_t i = 0; i < cover.size(); ++i) {
    if (std::abs(land.height_m(i) - 1'000) < 100) continue;
    ASSERT_NEAR(cover[i], land.height_m(i) > 1'000 ? 1 : 0, 0.05) << land.height_m(i);
  }
}

TEST(ReportMaps, AgreeWithTheSurveyOfTheSamePlace) {
  const auto settings = settings_of("world.name = 'Plain'\nzones = []");
  const auto timeline = timeline_of(settings);
  const auto rain = climate::yearly_precipitation(timeline, 25);
  const auto snow = climate::share_of_snow_days(timeline, 25);
  double precip_mm = 0;
  double snow_days = 0;
  for (const auto& season : climate::survey(timeline, timeline.rules_at({}).unzoned(), 26).values) {
    precip_mm += season.precip_mm;
    snow_days += season.snow_days;
  }
  const auto days = static_cast<double>(settings.clock.calendar.year_span(kFirstMoment).days());
  EXPECT_NEAR(rain.samples.values.front(), precip_mm, 0.15 * precip_mm);
  EXPECT_NEAR(snow.samples.values.front() * days, snow_days, 0.1 * snow_days);
}

TEST(ReportMaps, ShowAWetSideADrySideAndSnowOnTheRange) {
  const auto settings = settings_of(R"(
    zones = []
    [map]
    area = [-3000, -1000, 4000, 3000]
    heights = "preset:highlands"
    height_range_m = [-500, 3500])");
  const auto timeline = timeline_of(settings);
  const auto rain = climate::yearly_precipitation(timeline, 1).samples;
  ASSERT_EQ(rain.grid.area, (sky::Rect{-3000, -1000, 4000, 3000}));
  const auto rain_at = [&](double x) { return rain.values[rain.grid.index_at({x, -250})]; };
  EXPECT_GT(rain_at(-1'300), 3 * rain_at(400));
  const auto snow = climate::share_of_snow_days(timeline, 1).samples;
  const auto peak = std::ranges::max_element(snow.altitudes_m) - snow.altitudes_m.begin();
  EXPECT_GT(snow.values[static_cast<std::size_t>(peak)], snow.values.front() + 0.3);
}

}  // namespace
}  // namespace almanac::test
