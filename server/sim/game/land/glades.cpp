#include "server/sim/game/land/glades.hpp"

#include <algorithm>
#include <utility>

#include "shared/sky/math/keyed_hash.hpp"

namespace almanac::land {

using terrain::PlotId;

bool has_glade(Seed seed, terrain::MapSize map, PlotId plot) {
  if (plot == terrain::middle_plot(map)) return true;
  const auto index = std::int64_t{plot.y} * terrain::kMaxPlotsPerSide + plot.x;
  return sky::KeyedHash(seed, "").draw(sky::Purpose::kGlade, index) % 3 == 0;
}

std::optional<PlotId> nearest_free_glade(Seed seed, terrain::MapSize map,
                                         const std::function<bool(PlotId)>& is_taken,
                                         sky::Position position) {
  const PlotId home{static_cast<int>(position.x / terrain::kPlotWidth),
                    static_cast<int>(position.y / terrain::kPlotHeight)};
  std::optional<std::pair<double, PlotId>> best;  // by the square of the distance
  const auto consider = [&](PlotId plot) {
    const auto centre = centre_of(plot);
    if (!tiles_of(map).contains(centre) || is_taken(plot) || !has_glade(seed, map, plot)) return;
    const double east = centre.x - position.x;
    const double south = centre.y - position.y;
    const std::pair candidate{east * east + south * south, plot};
    best = std::min(best.value_or(candidate), candidate);
  };
  for (int ring = 0; ring < std::max(map.width_plots, map.height_plots); ++ring) {
    const double nearest_possible = std::max(0.0, ring - 0.5) * terrain::kPlotHeight;
    if (best && best->first < nearest_possible * nearest_possible) break;
    for (int along = -ring; along <= ring; ++along) {
      consider({home.x + along, home.y - ring});
      consider({home.x + along, home.y + ring});
      consider({home.x - ring, home.y + along});
      consider({home.x + ring, home.y + along});
    }
  }
  return best ? std::optional(best->second) : std::nullopt;
}

}  // namespace almanac::land
