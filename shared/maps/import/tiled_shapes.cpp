#include "shared/maps/import/tiled_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace almanac::maps {
namespace {

// With this many corners, a polygon strays from its circle by under 0.3% of the radius.
constexpr int kCornersOfCircle = 48;

// A box whose corners are quarters of an ellipse with these radii.
sky::Polygon rounded_box(sky::Position size, sky::Position radius) {
  constexpr int kQuarter = kCornersOfCircle / 4;
  sky::Polygon corners;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const sky::Position centre{quarter == 0 || quarter == 3 ? size.x - radius.x : radius.x,
                               quarter < 2 ? size.y - radius.y : radius.y};
    for (int step = 0; step <= kQuarter; ++step) {
      const double angle = (quarter * kQuarter + step) * 2 * std::numbers::pi / kCornersOfCircle;
      corners.push_back(
          {centre.x + radius.x * std::cos(angle), centre.y + radius.y * std::sin(angle)});
    }
  }
  return corners;
}

// In pixels from the object's position; empty if it is no area.
sky::Polygon corners_of(const TiledObject& object) {
  const auto has_shape = [](const Node& node) {
    return node.has("polygon") || node.has("polyline") || node.has("text") || node.has("gid") ||
           node["point"].flag() || node["ellipse"].flag() || node["capsule"].flag();
  };
  const Node& shape = has_shape(object.own) ? object.own : object.from_template;
  const sky::Position size{object["width"].number_or(0), object["height"].number_or(0)};
  if (!has_shape(shape)) return {{0, 0}, {size.x, 0}, size, {0, size.y}};
  if (shape["ellipse"].flag()) return rounded_box(size, {size.x / 2, size.y / 2});
  const double radius = std::min(size.x, size.y) / 2;
  if (shape["capsule"].flag()) return rounded_box(size, {radius, radius});
  sky::Polygon corners;
  for (const Node& point : shape["polygon"].items_or_none())
    corners.push_back({point["x"].number(), point["y"].number()});
  return corners;
}

// Adding 0 turns -0 into 0.
double tidy(double tiles) { return std::round(tiles * 1'000) / 1'000 + 0.0; }

bool is_upright_box(const sky::Polygon& corners) {
  if (corners.size() != 4) return false;
  const auto runs = [&](double sky::Position::*one, double sky::Position::*other) {
    return corners[0].*one == corners[1].*one && corners[1].*other == corners[2].*other &&
           corners[2].*one == corners[3].*one && corners[3].*other == corners[0].*other;
  };
  return runs(&sky::Position::x, &sky::Position::y) || runs(&sky::Position::y, &sky::Position::x);
}

}  // namespace

TiledGrid::TiledGrid(const Node& map)
    : pitch_{map["tilewidth"].number(1), map["tileheight"].number(1)} {
  const std::string orientation = map["orientation"].text();
  is_isometric_ = orientation == "isometric";
  if (orientation == "hexagonal" || orientation == "staggered") {
    const double side =
        orientation == "hexagonal" && map.has("hexsidelength") ? map["hexsidelength"].number(0) : 0;
    double& overlapping = map["staggeraxis"].text() == "x" ? pitch_.x : pitch_.y;
    overlapping = (overlapping + side) / 2;
  } else if (!is_isometric_ && orientation != "orthogonal" && !orientation.empty()) {
    map["orientation"].fail("orthogonal, isometric, staggered or hexagonal");
  }
}

sky::Position TiledGrid::to_screen(sky::Position pixel) const {
  if (!is_isometric_) return pixel;
  return {(pixel.x - pixel.y) * pitch_.x / pitch_.y / 2, (pixel.x + pixel.y) / 2};
}

sky::Position TiledGrid::to_tile(sky::Position screen) const {
  const sky::Position scaled{screen.x / pitch_.x, screen.y / pitch_.y};
  return is_isometric_ ? sky::Position{scaled.y + scaled.x, scaled.y - scaled.x} : scaled;
}

std::optional<sky::Shape> TiledGrid::shape_of(const TiledObject& object,
                                              sky::Position layer_offset) const {
  const sky::Position pivot = to_screen({object["x"].number_or(0), object["y"].number_or(0)});
  const double turn = object["rotation"].number_or(0) * std::numbers::pi / 180;
  sky::Polygon corners = corners_of(object);
  for (sky::Position& corner : corners) {
    const auto [east, south] = to_screen(corner);
    const auto [x, y] =
        to_tile({layer_offset.x + pivot.x + east * std::cos(turn) - south * std::sin(turn),
                 layer_offset.y + pivot.y + east * std::sin(turn) + south * std::cos(turn)});
    corner = {tidy(x), tidy(y)};
  }
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
  if (corners.size() < 3 || !sky::has_area(corners)) return std::nullopt;
  if (!is_upright_box(corners)) return corners;
  const sky::Rect box = sky::bounds(corners);
  return sky::Rect{box.x, box.y, tidy(box.width), tidy(box.height)};
}

}  // namespace almanac::maps
