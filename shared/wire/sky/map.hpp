// A map's heights and zones as both services give them.
#pragma once

#include <cmath>
#include <utility>

#include "shared/sky/queries/map_scan.hpp"
#include "shared/wire/sky/sample.hpp"

namespace almanac::wire {

template <class Reply>
Result<Reply> answer_map(const sky::Revision& revision, const v1::SampleGrid& asked) {
  const sky::CompiledSky& rules = *revision.compiled_sky;
  const auto grid = decode_grid(asked, rules.map(), rules.cell_tiles(), sky::kMaxRadarPoints);
  if (!grid) return pass_on(grid);
  const sky::MapScan scan = scan_map(rules, *grid);
  Reply reply;
  *reply.mutable_grid() = encode(*grid);
  for (const float metres : scan.heights_m)
    reply.add_heights_m(static_cast<int>(std::lround(metres)));
  for (const sky::ZoneNumber zone : scan.zones) reply.add_zones(raw(zone));
  reply.set_revision(raw(revision.id));
  return reply;
}

// Unset unless the reply's lists fit the grid that was asked for.
template <class Reply>
std::optional<sky::MapScan> decode_map(const Reply& reply, const sky::RadarGrid& grid) {
  const auto fits = [&](int count) { return std::cmp_equal(count, grid.size()); };
  if (!fits(reply.zones_size()) || (!reply.heights_m().empty() && !fits(reply.heights_m_size())))
    return std::nullopt;
  sky::MapScan scan;
  for (const int metres : reply.heights_m()) scan.heights_m.push_back(static_cast<float>(metres));
  for (const auto zone : reply.zones()) scan.zones.push_back(static_cast<sky::ZoneNumber>(zone));
  return scan;
}

}  // namespace almanac::wire
