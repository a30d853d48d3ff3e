// Samples of the sky as both services take and give them.
#pragma once

#include <algorithm>
#include <variant>

#include "almanac/v1/sample.pb.h"
#include "shared/sky/queries/sample.hpp"
#include "shared/wire/sky/calendar.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::wire {

inline constexpr std::size_t kMaxSamplePoints = 65'536;

// Points times fields. A value takes 4 bytes, so a reply stays under the 4 MiB that gRPC clients
// accept by default.
inline constexpr std::size_t kMaxSampleValues = 1'000'000;

constexpr std::size_t max_sample_points(std::size_t fields) {
  return std::min(kMaxSamplePoints, kMaxSampleValues / fields);
}

using FieldNames = google::protobuf::RepeatedPtrField<std::string>;
using SampleColumns = google::protobuf::RepeatedPtrField<v1::SampleColumn>;

v1::SampleGrid encode(const sky::RadarGrid& grid);

// `most_points` is at most what a radar may have.
Result<sky::RadarGrid> decode_grid(const v1::SampleGrid& grid, const sky::Rect& map, int cell_tiles,
                                   std::size_t most_points);

// What a request asks for, within the limits. It points into the request.
struct SamplePlan {
  std::vector<sky::Field> fields;
  std::variant<sky::Points, sky::RadarGrid> where;
  std::size_t count = 0;  // of points
};

// `grid` is null if the request has none.
Result<SamplePlan> plan_sample(const FieldNames& fields, sky::Points points,
                               const v1::SampleGrid* grid, const sky::Rect& map, int cell_tiles);

Result<void> fill_columns(const sky::Timeline& timeline, GameTime time, const SamplePlan& plan,
                          SampleColumns& columns);

// Answers either service's request, for a moment that the caller has already resolved.
template <class Reply, class Request>
Result<Reply> answer_sample(const sky::Timeline& timeline, const Request& request,
                            const sky::Rect& map, const sky::Calendar& calendar, GameTime time) {
  const sky::CompiledSky& rules = timeline.rules_at(time);
  const auto span_of = [](const auto& list) {
    return std::span(list.data(), static_cast<std::size_t>(list.size()));
  };
  const std::vector<std::string_view> biomes(request.biome_id().begin(), request.biome_id().end());
  const auto plan = plan_sample(
      request.fields(),
      {span_of(request.x()), span_of(request.y()), span_of(request.altitude_m()), biomes},
      request.has_grid() ? &request.grid() : nullptr, map, rules.cell_tiles());
  if (!plan) return pass_on(plan);
  Reply reply;
  if (const auto filled = fill_columns(timeline, time, *plan, *reply.mutable_columns()); !filled)
    return pass_on(filled);
  *reply.mutable_time() = encode(calendar.date(time));
  for (std::string& id : sky::kind_ids(rules.kinds())) reply.add_kind_ids(std::move(id));
  if (const auto* grid = std::get_if<sky::RadarGrid>(&plan->where))
    *reply.mutable_grid() = encode(*grid);
  return reply;
}

}  // namespace almanac::wire
