// Which part of the land is on the screen. Tile x, y covers x up to x + 1 and y up to y + 1.
#pragma once

#include <vector>

#include "client/art/colour.hpp"
#include "shared/game/terrain/tile.hpp"

namespace almanac::scene {

using art::Vec;
using terrain::TilePos;

inline Vec centre_of(TilePos tile) { return {tile.x + 0.5, tile.y + 0.5}; }
inline TilePos tile_under(Vec at) {
  return {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
}

struct Area {
  TilePos corner;
  int width = 0;
  int height = 0;

  bool contains(TilePos at) const {
    return at.x >= corner.x && at.y >= corner.y && at.x < corner.x + width &&
           at.y < corner.y + height;
  }
  Area grown(int margin) const {
    return {{corner.x - margin, corner.y - margin}, width + 2 * margin, height + 2 * margin};
  }

  // Row by row from the north, which is also from the back to the front.
  template <class Visit>
  void for_each(Visit visit) const {
    for (TilePos at = corner; at.y < corner.y + height; ++at.y) {
      for (at.x = corner.x; at.x < corner.x + width; ++at.x) visit(at);
    }
  }

  bool operator==(const Area&) const = default;
};

struct Camera {
  Vec centre;
  Vec size;  // in pixels
  double pixels_per_tile = 48;

  Vec span() const { return size * (1 / pixels_per_tile); }

  // The view's top left corner, snapped to a whole pixel so that the ground does not shimmer.
  Vec corner() const {
    const Vec pixels = centre * pixels_per_tile - size * 0.5;
    return Vec{std::round(pixels.x), std::round(pixels.y)} * (1 / pixels_per_tile);
  }
  Vec to_screen(Vec at) const { return (at - corner()) * pixels_per_tile; }
  Vec to_land(Vec pixel) const { return corner() + pixel * (1 / pixels_per_tile); }

  // The tiles in view, plus a margin for sprites that overhang from outside it.
  Area area() const {
    return Area{tile_under(corner()), static_cast<int>(span().x) + 2,
                static_cast<int>(span().y) + 2}
        .grown(3);
  }
};

// A value for each tile of an area.
template <class Value>
class Grid {
 public:
  void cover(const Area& area) {
    area_ = area;
    values_.resize(static_cast<std::size_t>(area.width) * static_cast<std::size_t>(area.height));
  }
  const Area& area() const { return area_; }

  // Outside the area, these give the nearest value in it.
  Value& operator[](TilePos at) { return values_[index(at)]; }
  const Value& operator[](TilePos at) const { return values_[index(at)]; }

  Value between(Vec at) const {
    const Vec shifted = at - Vec{0.5, 0.5};
    const auto [x, y] = tile_under(shifted);
    const auto row = [&](int line) {
      return art::mix((*this)[{x, line}], (*this)[{x + 1, line}], shifted.x - x);
    };
    return art::mix(row(y), row(y + 1), shifted.y - y);
  }

 private:
  std::size_t index(TilePos at) const {
    const int place = std::clamp(at.y - area_.corner.y, 0, area_.height - 1) * area_.width +
                      std::clamp(at.x - area_.corner.x, 0, area_.width - 1);
    return static_cast<std::size_t>(place);
  }

  Area area_;
  std::vector<Value> values_;
};

}  // namespace almanac::scene
