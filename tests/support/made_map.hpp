// Generated maps, for tests and benchmarks.
#pragma once

#include <functional>

#include "tests/support/worlds.hpp"

namespace almanac::test {

// shade(east, south) is asked for the middle of each pixel. All three are from 0 to 1.
sky::Raster grey_raster(int width, int height, const std::function<double(double, double)>& shade);

// A world file whose pictures are these, whatever it calls them.
config::Settings settings_with(std::string_view toml,
                               const std::map<sky::Layer, sky::Raster>& rasters);

// Gives a small area a map with some of the four pictures, and perhaps latitudes that cross the
// equator. Its painted zones have the biome of the first zone, or the default.
config::Settings with_made_map(config::Settings settings, const sky::Rect& area, Chance& chance);

// Rough hills with the detail of real ground, and 200 zones of the built-in biomes that cover them.
struct LargeMap {
  explicit LargeMap(int side, std::uint64_t seed = 1);

  // A world of 8,000 by 8,000 tiles under fronts, which names heights.png and zones.png.
  static std::string world_file(bool has_heights = true);

  sky::Raster heights;
  sky::Raster zones;
};

}  // namespace almanac::test
