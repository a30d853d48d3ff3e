#include <gtest/gtest.h>

#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using sky::DayPhase;

sky::Sun sun(GameTime time, double latitude = 45) { return sky::sun_at(time, {}, latitude); }

TEST(Sun, IsHighestAtMidsummerNoonAndCrossesFromEastToWest) {
  EXPECT_NEAR(sun(day(45) + 12h).elevation_deg, 68.44, 0.02);
  EXPECT_NEAR(sun(day(105) + 12h).elevation_deg, 21.56, 0.02);
  EXPECT_NEAR(sun(day(45) + 12h).azimuth_deg, 180, 0.01);
  EXPECT_NEAR(sun(day(15) + 6h).azimuth_deg, 90, 1);
  EXPECT_NEAR(sun(day(15) + 18h).azimuth_deg, 270, 1);
  EXPECT_NEAR(sun(day(105) + 12h, -45).elevation_deg, 68.44, 0.02);
}

TEST(Sun, GivesPolarDayAndNight) {
  for (int hour = 0; hour < 24; ++hour) {
    for (const double latitude : {80.0, 90.0}) {
      EXPECT_EQ(day_phase(sun(day(45) + hour * kHour, latitude)), DayPhase::kDay);
      EXPECT_NE(day_phase(sun(day(105) + hour * kHour, latitude)), DayPhase::kDay);
    }
  }
}

TEST(Sun, SetsThePhaseAndTheLight) {
  const std::tuple<double, DayPhase, double> cases[] = {
      {40, DayPhase::kDay, 1},
      {0, DayPhase::kDay, 1},
      {-3, DayPhase::kCivilTwilight, 0.625},
      {-6, DayPhase::kCivilTwilight, 0.25},
      {-12, DayPhase::kNauticalTwilight, 0.15},
      {-13, DayPhase::kAstronomicalTwilight, 0.15},
      {-19, DayPhase::kNight, 0.15}};
  for (const auto& [elevation, phase, light] : cases) {
    EXPECT_EQ(sky::day_phase({elevation}), phase) << elevation;
    EXPECT_DOUBLE_EQ(sky::ambient_light({elevation}, 1), light) << elevation;
  }
  EXPECT_DOUBLE_EQ(sky::ambient_light({40}, 0.6), 0.6);
  EXPECT_DOUBLE_EQ(sky::ambient_light({-40}, 0.6), 0.15);
  EXPECT_EQ(sky::part_of_day({-3}, day(0) + 5h), sky::PartOfDay::kDawn);
  EXPECT_EQ(sky::part_of_day({-3}, day(0) + 19h), sky::PartOfDay::kDusk);
}

TEST(Sun, ChangesColourWithoutAStep) {
  EXPECT_EQ(sky::sun_colour({30}), (sky::Colour{1, 1, 1}));
  EXPECT_GT(sky::sun_colour({-20}).blue, sky::sun_colour({-20}).red);
  for (int tenths = -900; tenths < 900; ++tenths) {
    const auto one = sky::sun_colour({tenths / 10.0});
    const auto next = sky::sun_colour({(tenths + 1) / 10.0});
    ASSERT_LT(std::hypot(one.red - next.red, one.green - next.green, one.blue - next.blue), 0.01);
  }
}

}  // namespace
}  // namespace almanac::test
