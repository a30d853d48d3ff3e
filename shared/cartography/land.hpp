// The heights and zones under each pixel of a map, and how they are drawn. Plain values.
#pragma once

#include <functional>
#include <vector>

#include "shared/cartography/colour_scale.hpp"
#include "shared/sky/queries/map_scan.hpp"

namespace almanac::cartography {

// For each box, from -1 for a slope that faces away from a light in the north-west to 1 for one
// that faces it. Worlds differ vastly in scale, so slopes count against the map's own mean. The
// sea, and a map with no heights, are 0.
std::vector<float> hillshade(const sky::RadarGrid& grid, std::span<const float> heights_m);

// `light` is from hillshade().
Rgb shaded(Rgb colour, double light);

// High land turns to rock, and never to white, as snow does. The sea darkens with its depth.
Rgb at_height(Rgb lowland, double height_m);

// Square pixels over an area, with so many along its longer side.
sky::RadarGrid pixels_over(const sky::Rect& area, int longer_side);

struct Land {
  sky::RadarGrid grid;  // a box is a pixel
  sky::MapScan scan;

  float height_m(std::size_t pixel) const {
    return scan.heights_m.empty() ? 0 : scan.heights_m[pixel];
  }
  bool is_sea(std::size_t pixel) const { return height_m(pixel) < 0; }

  // Each pixel in the given colour, with the shading, the coast and the zones' borders over it.
  std::vector<Rgb> paint(const std::function<Rgb(std::size_t pixel)>& colour_of) const;
};

}  // namespace almanac::cartography
