#include "shared/wire/sky/radar.hpp"

namespace almanac::wire {

v1::Radar encode(const sky::Radar& radar) {
  v1::Radar out;
  *out.mutable_area() = encode(radar.grid.area);
  out.set_columns(radar.grid.columns);
  out.set_rows(radar.grid.rows);
  for (const sky::Kind& kind : radar.legend) {
    v1::RadarKind& added = *out.add_legend();
    set_kind(kind, added);
    added.set_heavy(is_heavy(kind.look()));
    *added.mutable_traits() = encode(kind.traits());
  }
  for (const sky::RadarFrame& frame : radar.frames) {
    v1::RadarFrame& added = *out.add_frames();
    added.set_game_ms(ms(frame.time));
    added.set_kinds(frame.kinds.data(), frame.kinds.size());
    added.set_intensities(frame.intensities.data(), frame.intensities.size());
  }
  return out;
}

std::optional<sky::Radar> decode(const v1::Radar& radar) {
  sky::Radar out{{decode(radar.area()), radar.columns(), radar.rows()}};
  if (radar.frames().empty() || plan_radar(out.grid, 1, radar.frames_size()) != out.grid)
    return std::nullopt;
  for (const v1::RadarKind& kind : radar.legend()) {
    out.legend.push_back(decode(KindFields{kind.state(), kind.heavy(), kind.kind_id(), kind.label(),
                                           kind.colour(), &kind.traits()}));
  }
  for (const v1::RadarFrame& frame : radar.frames()) {
    const auto& added = out.frames.emplace_back(
        sky::RadarFrame{game_time(frame.game_ms()),
                        {frame.kinds().begin(), frame.kinds().end()},
                        {frame.intensities().begin(), frame.intensities().end()}});
    if (added.kinds.size() != out.grid.size() || added.intensities.size() != out.grid.size() ||
        std::ranges::max(added.kinds) >= out.legend.size())
      return std::nullopt;
  }
  return out;
}

}  // namespace almanac::wire
