#include "shared/sky/queries/sample.hpp"

#include <cmath>

namespace almanac::sky {
namespace {

Result<void> check_lengths(std::span<const Column> columns, std::size_t count) {
  for (const auto& [field, values] : columns) {
    if (values.size() == count) continue;
    return refuse(Reason::kBadArgument, "the column {} has room for {} values, and needs {}",
                  name(field), values.size(), count);
  }
  return {};
}

void sample_one(const Timeline& timeline, GameTime time, Position position, std::size_t index,
                std::span<const Column> columns) {
  const CompiledSky& rules = timeline.rules_at(time);
  const Sky sky = sky_at(timeline, rules.zone_at(position), time);
  for (const auto& [field, values] : columns)
    values[index] = static_cast<float>(value_of(field, sky, rules.kinds()));
}

}  // namespace

Result<void> sample(const Timeline& timeline, GameTime time, Points points,
                    std::span<const Column> columns) {
  const auto [x, y] = points;
  if (x.size() != y.size()) {
    return refuse(Reason::kBadArgument, "x and y must be of one length, not {} and {}", x.size(),
                  y.size());
  }
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (std::isfinite(x[i]) && std::isfinite(y[i])) continue;
    return refuse(Reason::kBadArgument,
                  "a position must be two finite numbers, and the one at index {} is {}, {}", i,
                  x[i], y[i]);
  }
  return check_lengths(columns, x.size()).map([&] {
    for (std::size_t i = 0; i < x.size(); ++i) sample_one(timeline, time, {x[i], y[i]}, i, columns);
  });
}

Result<void> sample(const Timeline& timeline, GameTime time, const RadarGrid& grid,
                    std::span<const Column> columns) {
  return check_lengths(columns, grid.size()).map([&] {
    std::size_t index = 0;
    for (int row = 0; row < grid.rows; ++row) {
      for (int column = 0; column < grid.columns; ++column)
        sample_one(timeline, time, grid.point(column, row), index++, columns);
    }
  });
}

}  // namespace almanac::sky
