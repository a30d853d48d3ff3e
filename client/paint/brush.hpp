// Paints one sprite. It works in tiles, with the sprite's foot at 0, 0 and up being negative, and
// the light comes from the upper left.
#pragma once

#include <random>

#include "client/art/image.hpp"

using cairo_t = struct _cairo;

namespace almanac::art {

inline constexpr int kPixelsPerTile = 96;

class Brush {
 public:
  // `foot` is in pixels. One seed always gives the same picture.
  Brush(Image& canvas, Vec foot, std::uint32_t seed);
  Brush(const Brush&) = delete;
  Brush& operator=(const Brush&) = delete;
  ~Brush();

  double random(double least, double most);
  Vec random_in(Vec centre, Vec radii);

  void ellipse(Vec centre, Vec radii, Colour colour);
  void ball(Vec centre, Vec radii, Colour lit, Colour dark);
  void glow(Vec centre, double radius, Colour colour);
  void polygon(const std::vector<Vec>& corners, Colour top, Colour bottom);
  void polygon(const std::vector<Vec>& corners, Colour colour) { polygon(corners, colour, colour); }
  void box(Vec least, Vec most, Colour top, Colour bottom);
  void box(Vec least, Vec most, Colour colour) { box(least, most, colour, colour); }
  void line(Vec from, Vec to, double width, Colour colour);
  void curve(Vec from, Vec toward, Vec to, double width, Colour colour);
  void ring(Vec centre, Vec radii, double width, Colour colour);
  void leaf(Vec base, Vec tip, double width, Colour colour);

  // While set, painting is clipped to the pixels that are already painted.
  void stay_inside(bool stays);

 private:
  void trace_ellipse(Vec centre, Vec radii);
  void use(Colour colour);

  cairo_t* cairo_;
  std::mt19937 chance_;
};

}  // namespace almanac::art
