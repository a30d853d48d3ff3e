#include "server/engine/pace_meter.hpp"

#include <gtest/gtest.h>

namespace almanac::test {
namespace {

using namespace std::chrono_literals;

TEST(PaceMeter, AnOverloadedClockThatMovesInLumpsReportsItsMeanRate) {
  constexpr double kAsked = 1e9;
  engine::PaceMeter meter(kAsked);
  for (int tick = 0; tick < 200; ++tick) {
    meter.add({kAsked, 50ms, tick % 2 == 0 ? kHour : GameDuration(0), false});
    ASSERT_GT(meter.real_rate(kAsked), 0);
    if (tick >= 25) {
      ASSERT_NEAR(meter.real_rate(kAsked), 10 * kHour.count(), kHour.count());
    }
  }
  for (int tick = 0; tick < 45; ++tick) meter.add({kAsked, 50ms, GameDuration(50'000'000), true});
  EXPECT_EQ(meter.real_rate(kAsked), kAsked);
}

}  // namespace
}  // namespace almanac::test
