// Chosen fields at many points.
#include "kit/c/world.hpp"
#include "shared/sky/queries/sample.hpp"

namespace almanac::c {
namespace {

// No array of more doubles than this fits in memory, so a larger count is a negative one, cast.
constexpr std::uint64_t kMaxPoints = PTRDIFF_MAX / sizeof(double);

void check_count(std::uint64_t points) {
  if (points > kMaxPoints)
    throw refuse(Reason::kOverLimit, "{} points do not fit in memory", points).value();
}

std::vector<sky::Column> given_columns(const almanac_column* first, std::size_t column_count,
                                       std::size_t points) {
  std::vector<sky::Column> columns;
  columns.reserve(column_count);
  for (const auto& [field, values] : given_array(first, column_count, "columns")) {
    columns.push_back({accepted(sky::parse<sky::Field>(given_text(field, "a column's field"))),
                       given_array(values, points, "a column's array of values")});
  }
  return columns;
}

}  // namespace
}  // namespace almanac::c

using namespace almanac;
using namespace almanac::c;

bool almanac_sample(const almanac_world* world, int64_t game_ms, size_t count, const double* x,
                    const double* y, const double* altitude_m, size_t column_count,
                    const almanac_column* columns, almanac_error* error) {
  return guarded(error, [&] {
    const auto [timeline, time] = Moment(world, game_ms);
    check_count(count);
    const sky::Points points{given_array(x, count, "x"), given_array(y, count, "y")};
    check_altitudes(altitude_m, count);
    accepted(sky::sample(timeline, time, points, given_columns(columns, column_count, count)));
  });
}

bool almanac_sample_grid(const almanac_world* world, int64_t game_ms, const almanac_grid* grid,
                         size_t column_count, const almanac_column* columns, almanac_error* error) {
  return guarded(error, [&] {
    const auto [timeline, time] = Moment(world, game_ms);
    const auto [area, across, down] = given(grid, "grid");
    const sky::RadarGrid boxes{{area.x, area.y, area.width, area.height}, across, down};
    accepted(sky::check_grid(boxes));
    check_count(static_cast<std::uint64_t>(std::int64_t{across} * down));
    accepted(
        sky::sample(timeline, time, boxes, given_columns(columns, column_count, boxes.size())));
  });
}
