// The map is a grid of plots of 40 by 30 tiles, with plot (0, 0) in the north-west.
#pragma once

#include <compare>

#include "shared/weather/shape.hpp"

namespace almanac::terrain {

inline constexpr int kPlotWidth = 40;
inline constexpr int kPlotHeight = 30;
inline constexpr int kMaxPlotsPerSide = 1'024;

struct PlotId {
  int x = 0;
  int y = 0;

  auto operator<=>(const PlotId&) const = default;
};

struct MapSize {
  int width_plots = 32;
  int height_plots = 32;

  bool operator==(const MapSize&) const = default;
};

sky::Rect tiles_of(MapSize map);
sky::Position centre_of(PlotId plot);
sky::Position centre_of(MapSize map);

}  // namespace almanac::terrain
