#include "shared/wire/sky/sample.hpp"

#include <algorithm>

namespace almanac::wire {
namespace {

Result<std::vector<sky::Field>> decode_fields(const FieldNames& names) {
  if (names.empty())
    return refuse(Reason::kBadArgument, "give at least one field, such as kind or temperature_c");
  std::vector<sky::Field> fields;
  for (const std::string& typed : names) {
    const auto field = sky::parse<sky::Field>(typed);
    if (!field) return pass_on(field);
    if (std::ranges::find(fields, *field) != fields.end())
      return refuse(Reason::kBadArgument, "the field {} is given twice", name(*field));
    fields.push_back(*field);
  }
  return fields;
}

}  // namespace

// A grid follows the rules of a radar's, whose refusals speak of frames and of its own limit.
Result<sky::RadarGrid> decode_grid(const v1::SampleGrid& grid, const sky::Rect& map, int cell_tiles,
                                   std::size_t most_points) {
  auto planned = sky::plan_radar(
      {grid.has_area() ? decode(grid.area()) : map, grid.columns(), grid.rows()}, cell_tiles, 1);
  if (planned) return planned;
  if (planned.error().reason == Reason::kOverLimit) {
    return refuse(Reason::kOverLimit, "a call has at most {} points; give fewer columns or rows",
                  most_points);
  }
  return refuse(Reason::kBadArgument,
                "a grid needs an area of at least 1 by 1 within {:.0f}, and columns and rows that "
                "are not negative",
                sky::kMaxCoordinate);
}

v1::SampleGrid encode(const sky::RadarGrid& grid) {
  v1::SampleGrid out;
  *out.mutable_area() = encode(grid.area);
  out.set_columns(grid.columns);
  out.set_rows(grid.rows);
  return out;
}

Result<SamplePlan> plan_sample(const FieldNames& fields, sky::Points points,
                               const v1::SampleGrid* grid, const sky::Rect& map, int cell_tiles) {
  auto chosen = decode_fields(fields);
  if (!chosen) return pass_on(chosen);
  SamplePlan plan{std::move(*chosen), points, std::max(points.x.size(), points.y.size())};
  if (grid == nullptr && plan.count == 0)
    return refuse(Reason::kBadArgument,
                  "give the lists x and y with at least one point, or a grid");
  if (grid != nullptr && plan.count > 0)
    return refuse(Reason::kBadArgument, "give the lists x and y, or a grid, not both");
  if (grid != nullptr && (!points.altitude_m.empty() || !points.biome_ids.empty()))
    return refuse(Reason::kBadArgument,
                  "altitude_m and biome_id go with the lists x and y, and not with a grid");
  if (grid != nullptr) {
    const auto planned = decode_grid(*grid, map, cell_tiles, kMaxSamplePoints);
    if (!planned) return pass_on(planned);
    plan.where = *planned;
    plan.count = planned->size();
  }
  if (plan.count > kMaxSamplePoints) {
    return refuse(Reason::kOverLimit, "a call has at most {} points, not {}", kMaxSamplePoints,
                  plan.count);
  }
  if (const auto most = max_sample_points(plan.fields.size()); plan.count > most) {
    return refuse(Reason::kOverLimit,
                  "a reply has at most {} values, so {} fields allow {} points, not {}",
                  kMaxSampleValues, plan.fields.size(), most, plan.count);
  }
  return plan;
}

Result<void> fill_columns(const sky::Timeline& timeline, GameTime time, const SamplePlan& plan,
                          SampleColumns& columns) {
  std::vector<sky::Column> room;
  for (const sky::Field field : plan.fields) {
    v1::SampleColumn& column = *columns.Add();
    column.set_field(std::string(name(field)));
    column.mutable_values()->Resize(static_cast<int>(plan.count), 0);
    room.push_back({field, {column.mutable_values()->mutable_data(), plan.count}});
  }
  return std::visit([&](const auto& where) { return sky::sample(timeline, time, where, room); },
                    plan.where);
}

}  // namespace almanac::wire
