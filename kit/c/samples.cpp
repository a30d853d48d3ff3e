// Chosen fields, or the map, at many points.
#include "kit/c/world.hpp"
#include "kit/map_sample.hpp"
#include "shared/sky/queries/sample.hpp"

namespace almanac::c {
namespace {

// No array of more doubles than this fits in memory, so a larger count is a negative one, cast.
constexpr std::uint64_t kMaxPoints = PTRDIFF_MAX / sizeof(double);

void check_count(std::uint64_t points) {
  if (points > kMaxPoints)
    throw refuse(Reason::kOverLimit, "{} points do not fit in memory", points).value();
}

template <class Value>
std::span<Value> optional_array(Value* first, std::size_t size) {
  return {first, first == nullptr ? 0 : size};
}

sky::RadarGrid given_grid(const almanac_grid* grid) {
  const auto [area, across, down] = given(grid, "grid");
  const sky::RadarGrid boxes{{area.x, area.y, area.width, area.height}, across, down};
  accepted(sky::check_grid(boxes));
  check_count(static_cast<std::uint64_t>(std::int64_t{across} * down));
  return boxes;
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
  return almanac_sample_in_biomes(world, game_ms, count, x, y, altitude_m, nullptr, column_count,
                                  columns, error);
}

bool almanac_sample_in_biomes(const almanac_world* world, int64_t game_ms, size_t count,
                              const double* x, const double* y, const double* altitude_m,
                              const char* const* biome_ids, size_t column_count,
                              const almanac_column* columns, almanac_error* error) {
  return guarded(error, [&] {
    const auto [timeline, time] = Moment(world, game_ms);
    check_count(count);
    std::vector<std::string_view> biomes(optional_array(biome_ids, count).size());
    std::ranges::transform(optional_array(biome_ids, count), biomes.begin(),
                           [](const char* id) { return id == nullptr ? "" : id; });
    const sky::Points points{given_array(x, count, "x"), given_array(y, count, "y"),
                             optional_array(altitude_m, count), biomes};
    accepted(sky::sample(timeline, time, points, given_columns(columns, column_count, count)));
  });
}

bool almanac_sample_grid(const almanac_world* world, int64_t game_ms, const almanac_grid* grid,
                         size_t column_count, const almanac_column* columns, almanac_error* error) {
  return guarded(error, [&] {
    const auto [timeline, time] = Moment(world, game_ms);
    const sky::RadarGrid boxes = given_grid(grid);
    accepted(
        sky::sample(timeline, time, boxes, given_columns(columns, column_count, boxes.size())));
  });
}

bool almanac_sample_map(const almanac_world* world, int64_t game_ms, const almanac_grid* grid,
                        int32_t* heights_m, int32_t* zones, almanac_error* error) {
  return guarded(error, [&] {
    const sky::RadarGrid boxes = given_grid(grid);
    kit::write_map(scan_map(Moment(world, game_ms).rules(), boxes),
                   optional_array(heights_m, boxes.size()), optional_array(zones, boxes.size()));
  });
}
