// Chosen fields of the sky at many points at once. Each value is that of the whole sky at the same
// place and time, rounded to a float. Any number of threads may sample one timeline.
#pragma once

#include <span>

#include "shared/sky/queries/fields.hpp"
#include "shared/sky/queries/radar.hpp"

namespace almanac::sky {

struct Points {
  std::span<const double> x;
  std::span<const double> y;

  // These are as in a Location. Each is empty, or has an item for each point.
  std::span<const double> altitude_m;
  std::span<const std::string_view> biome_ids;
};

// Where a field's values go: one for each point. A grid's go row by row from the north.
struct Column {
  Field field;
  std::span<float> values;
};

// Refuses lists of unequal length, a number that is not finite, an unknown biome, and a column of
// another length. It then writes nothing.
Result<void> sample(const Timeline& timeline, GameTime time, Points points,
                    std::span<const Column> columns);

// For a caller that has room for the values, so only the area has to be one that a radar takes.
Result<void> check_grid(const RadarGrid& grid);

// The grid has passed check_grid() or plan_radar().
Result<void> sample(const Timeline& timeline, GameTime time, const RadarGrid& grid,
                    std::span<const Column> columns);

}  // namespace almanac::sky
