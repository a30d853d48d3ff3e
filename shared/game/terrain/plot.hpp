// The plots of the map, which are generated, stored and settled one at a time.
#pragma once

#include <compare>

#include "shared/sky/zones/map_size.hpp"

namespace almanac::terrain {

using sky::kMaxPlotsPerSide;
using sky::kPlotHeight;
using sky::kPlotWidth;
using sky::MapSize;

struct PlotId {
  int x = 0;
  int y = 0;

  auto operator<=>(const PlotId&) const = default;
};

constexpr PlotId middle_plot(MapSize map) { return {map.width_plots / 2, map.height_plots / 2}; }

constexpr sky::Position centre_of(PlotId plot) {
  return {(plot.x + 0.5) * kPlotWidth, (plot.y + 0.5) * kPlotHeight};
}

}  // namespace almanac::terrain
