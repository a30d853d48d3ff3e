#include "shared/terrain/plot.hpp"

namespace almanac::terrain {

sky::Rect tiles_of(MapSize map) {
  return {.width = static_cast<double>(map.width_plots * kPlotWidth),
          .height = static_cast<double>(map.height_plots * kPlotHeight)};
}

sky::Position centre_of(PlotId plot) {
  return {(plot.x + 0.5) * kPlotWidth, (plot.y + 0.5) * kPlotHeight};
}

sky::Position centre_of(MapSize map) {
  return centre_of(PlotId{map.width_plots / 2, map.height_plots / 2});
}

}  // namespace almanac::terrain
