// The light on each tile, from the sky, the moon, fires and windows; and the veil, an overlay for
// fog and for land that is out of sight.
#pragma once

#include "client/scene/frame.hpp"
#include "client/scene/gl.hpp"

namespace almanac::scene {

class Lighting {
 public:
  // `flash` is lightning, from 0 to 1.
  // `drift` is how far the fronts move in a game hour.
  void update(const Frame& frame, double flash, sky::Position drift);

  // In the format of Paint::light.
  const Grid<Colour>& light() const { return light_; }

  // With premultiplied alpha.
  const Grid<Colour>& veil() const { return veil_; }
  bool has_veil() const { return has_veil_; }

 private:
  void shine(Vec source, double reach, Colour colour);
  void add_lamps(const Frame& frame);
  void update_veil(const Frame& frame);

  Grid<Colour> light_;
  Grid<Colour> veil_;
  Vec clouds_drift_;
  Fade sight_;
  bool has_veil_ = false;
};

// How brightly lamps are lit, from 0 to 1.
inline double lamplight(const Frame& frame, Vec at) {
  return std::clamp(
      1.1 * (1 - frame.day.sunshine) + 0.7 * art::ease(0.5, 1, frame.air.between(at).gloom), 0.0,
      1.0);
}

}  // namespace almanac::scene
