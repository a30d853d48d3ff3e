// A map is a grid of plots of 40 by 30 tiles, with plot (0, 0) in the north-west.
#pragma once

#include "shared/sky/zones/shape.hpp"

namespace almanac::sky {

inline constexpr int kPlotWidth = 40;
inline constexpr int kPlotHeight = 30;
inline constexpr int kMaxPlotsPerSide = 1'024;

struct MapSize {
  int width_plots = 32;
  int height_plots = 32;

  bool operator==(const MapSize&) const = default;
};

inline Rect tiles_of(MapSize map) {
  return {.width = static_cast<double>(map.width_plots * kPlotWidth),
          .height = static_cast<double>(map.height_plots * kPlotHeight)};
}

}  // namespace almanac::sky
