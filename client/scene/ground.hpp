// The ground under everything, and the veil over it: each a single pass over the whole view, which
// blends the tiles along noisy edges. All of its noise is fixed to the land.
#pragma once

#include "client/scene/lighting.hpp"

namespace almanac::scene {

// Of grass under that sky, which tufts share.
Colour grass_colour(const Daylight& day, const Air& air);

class GroundRenderer {
 public:
  GroundRenderer();

  void draw_ground(const Frame& frame, const Lighting& lighting);
  void draw_veil(const Frame& frame, const Lighting& lighting);

 private:
  // Four shares in each, as the shader names them.
  struct Soil {
    Colour cover;  // forest, stone, bed, earth
    Colour water;  // depth, ice, snow on the ice, damp
    bool is_known = false;
  };

  void survey(const Frame& frame);
  void load(const Texture& texture, const Area& area,
            const std::function<Colour(TilePos)>& colour_at);
  void aim(const Program& program, const Frame& frame) const;

  Program ground_;
  Program veil_;
  Texture noise_{Texture::Use::kTiled};
  Texture cover_;
  Texture water_;
  Texture grass_;
  Texture weather_;
  Texture light_;
  Texture fog_;
  Image scratch_;
  Grid<Soil> soil_;
  Grid<Soil> soil_before_;
  Vec fog_drift_;
};

}  // namespace almanac::scene
