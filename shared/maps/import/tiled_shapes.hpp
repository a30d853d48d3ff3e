// Where Tiled's objects lie, in tiles. Everything here throws Malformed.
#pragma once

#include <optional>

#include "shared/maps/import/node.hpp"
#include "shared/sky/zones/shape.hpp"

namespace almanac::maps {

// What an object does not say for itself, it takes from its template.
struct TiledObject {
  Node own;
  Node from_template;

  Node operator[](std::string_view key) const { return own[key].or_else(from_template[key]); }
};

// Tiled places an object in pixels of the map, but turns it and shifts its layer on the screen. The
// two differ in an isometric map.
class TiledGrid {
 public:
  explicit TiledGrid(const Node& map);

  // Unset for what has no area, such as a point or a line, and for a tile or a text.
  std::optional<sky::Shape> shape_of(const TiledObject& object, sky::Position layer_offset) const;

 private:
  sky::Position to_screen(sky::Position pixel) const;
  sky::Position to_tile(sky::Position screen) const;

  bool is_isometric_ = false;
  sky::Position pitch_;  // the pixels from one column or row to the next
};

}  // namespace almanac::maps
