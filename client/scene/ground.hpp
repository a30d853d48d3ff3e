// Draws the ground, and the veil (fog and unexplored land) over the scene. Each is one full-screen
// shader pass that blends tiles along noisy edges. The noise is fixed to the land, not the screen.
#pragma once

#include "client/scene/lighting.hpp"

namespace almanac::scene {

// The colour of grass in this season and weather, for both the ground and the tufts.
Colour grass_colour(const Daylight& day, const Air& air);

class GroundRenderer {
 public:
  GroundRenderer();

  void draw_ground(const Frame& frame, const Lighting& lighting);
  void draw_veil(const Frame& frame, const Lighting& lighting);

 private:
  // Each Colour packs four values from 0 to 1, for the shader's cover_map and water_map.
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
  Texture dust_;
  Texture light_;
  Texture fog_;
  Image scratch_;
  Grid<Soil> soil_;
  Grid<Soil> soil_before_;
  Vec fog_drift_;
};

}  // namespace almanac::scene
