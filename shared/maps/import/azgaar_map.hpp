// What we use of a "Full" export of Azgaar's Fantasy Map Generator, in the file's own units.
#pragma once

#include <array>

#include "shared/maps/import/node.hpp"
#include "shared/sky/zones/shape.hpp"

namespace almanac::maps {

struct AzgaarMap {
  // Heights run from 0 to 100, and land starts at this.
  static constexpr double kLowestLand = 20;

  // These lie on a jittered grid over the whole map.
  struct GridCell {
    sky::Position point;
    double height = 0;
    double mean_c = 0;
    double precip_mm = 0;  // in a year
  };

  // These are closer together along coasts, and leave out the open sea.
  struct PackCell {
    sky::Position point;
    bool is_land = false;
    std::size_t biome = 0;
  };

  struct Biome {
    std::string name;
    std::string colour;  // as CSS
  };

  std::string name;
  double width = 0;
  double height = 0;
  std::array<double, 2> latitude{};  // of the northern and southern edges
  double height_exponent = 0;
  std::vector<double> winds_to_deg;  // for each 30° of latitude, from the north; may be empty
  std::vector<GridCell> grid;        // never empty
  std::vector<PackCell> pack;
  std::vector<PackCell> burgs;  // each is its cell, but at its own point
  std::vector<Biome> biomes;    // the first is that of the sea

  double metres_at(double cell_height) const;
};

// Reads today's exports and the older ones that have `biomesData`. Throws Malformed.
AzgaarMap read_azgaar_map(const Node& root);

}  // namespace almanac::maps
