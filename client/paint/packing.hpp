// Paints every sprite, and packs them into one image.
#pragma once

#include "client/art/atlas.hpp"

namespace almanac::art {

struct PackedSprites {
  Image image;
  std::vector<Placement> placements;
};

PackedSprites paint_sprites();

}  // namespace almanac::art
