#include "shared/sky/queries/sample.hpp"

#include <gtest/gtest.h>

#include <future>

#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

// Three fields at 2,000 scattered points, and then on a grid of as many.
std::vector<float> points_and_grid(const sky::Timeline& timeline, int quarter) {
  constexpr std::size_t kPoints = 2'000;
  Chance chance(1);
  std::vector<double> coordinates(2 * kPoints);
  for (double& each : coordinates) each = static_cast<double>(chance.below(1'000));
  std::vector<float> values(6 * kPoints);
  const auto columns_from = [&](std::size_t first) {
    const auto column = [&](std::size_t i) {
      return std::span(values).subspan((first + i) * kPoints, kPoints);
    };
    return std::array<sky::Column, 3>{{{sky::Field::kTemperatureC, column(0)},
                                       {sky::Field::kCloudCover, column(1)},
                                       {sky::Field::kSnowDepthCm, column(2)}}};
  };
  const GameTime time = day(1) + quarter * sky::kQuarter;
  const std::span both = coordinates;
  must(sample(timeline, time, {both.first(kPoints), both.last(kPoints)}, columns_from(0)));
  must(sample(timeline, time, sky::RadarGrid{{0, 0, 1'280, 960}, 50, 40}, columns_from(3)));
  return values;
}

TEST(SampleThreads, EachGetTheRightValuesFromOneCache) {
  const auto settings = must(config::load_preset("fronts"));
  std::array<std::vector<float>, 3> expected;
  for (int quarter = 0; auto& values : expected)
    values = points_and_grid(timeline_of(settings), quarter++);
  const auto shared = timeline_of(settings);
  std::array<std::future<bool>, 4> threads;
  for (int i = 0; auto& thread : threads) {
    thread = std::async(std::launch::async, [&, first = i++] {
      bool is_right = true;
      for (int turn = first; turn < first + 20; ++turn)
        is_right &=
            points_and_grid(shared, turn % 3) == expected.at(static_cast<std::size_t>(turn % 3));
      return is_right;
    });
  }
  for (auto& thread : threads) EXPECT_TRUE(thread.get());
}

}  // namespace
}  // namespace almanac::test
