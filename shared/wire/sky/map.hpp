// A map's heights and zones as both services give them.
#pragma once

#include <cmath>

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

}  // namespace almanac::wire
