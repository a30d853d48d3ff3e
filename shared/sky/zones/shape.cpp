#include "shared/sky/zones/shape.hpp"

#include <algorithm>
#include <utility>

namespace almanac::sky {
namespace {

// Positive on one side of the line from `from` to `to`, negative on the other.
double side(Position from, Position to, Position point) {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

bool polygon_contains(const Polygon& polygon, Position point) {
  bool inside = false;
  Position previous = polygon.back();
  for (const Position corner : polygon) {
    // Measure from the northern end, so that two shapes sharing this edge get the same rounding.
    const bool goes_south = previous.y <= point.y;
    if (goes_south != (corner.y <= point.y) &&
        (goes_south ? side(previous, corner, point) : side(corner, previous, point)) > 0)
      inside = !inside;
    previous = corner;
  }
  return inside;
}

// The margin is far more than side() can be wrong by.
bool passes_near(Position from, Position to, const Rect& area) {
  constexpr double kMargin = 1.0 / 64;
  const double west = area.x - kMargin;
  const double east = area.x + area.width + kMargin;
  const double north = area.y - kMargin;
  const double south = area.y + area.height + kMargin;
  if (std::max(from.x, to.x) < west || std::min(from.x, to.x) > east ||
      std::max(from.y, to.y) < north || std::min(from.y, to.y) > south)
    return false;
  const auto [least, most] =
      std::minmax({side(from, to, {west, north}), side(from, to, {east, north}),
                   side(from, to, {west, south}), side(from, to, {east, south})});
  return least <= 0 && most >= 0;
}

}  // namespace

bool contains(const Shape& shape, Position point) {
  if (const auto* rect = std::get_if<Rect>(&shape)) return rect->contains(point);
  return polygon_contains(std::get<Polygon>(shape), point);
}

Cover cover_of(const Shape& shape, const Rect& area) {
  if (const auto* rect = std::get_if<Rect>(&shape)) {
    if (intersection(*rect, area).empty()) return Cover::kNone;
    return rect->contains({area.x, area.y}) && area.x + area.width <= rect->x + rect->width &&
                   area.y + area.height <= rect->y + rect->height
               ? Cover::kAll
               : Cover::kSome;
  }
  const auto& polygon = std::get<Polygon>(shape);
  Position previous = polygon.back();
  for (const Position corner : polygon) {
    if (passes_near(std::exchange(previous, corner), corner, area)) return Cover::kSome;
  }
  return polygon_contains(polygon, {area.x, area.y}) ? Cover::kAll : Cover::kNone;
}

Rect bounds(const Shape& shape) {
  if (const auto* rect = std::get_if<Rect>(&shape)) return *rect;
  const auto& polygon = std::get<Polygon>(shape);
  const auto [west, east] = std::ranges::minmax(polygon, {}, &Position::x);
  const auto [north, south] = std::ranges::minmax(polygon, {}, &Position::y);
  return {.x = west.x, .y = north.y, .width = east.x - west.x, .height = south.y - north.y};
}

Rect intersection(const Rect& one, const Rect& other) {
  const double x = std::max(one.x, other.x);
  const double y = std::max(one.y, other.y);
  return {.x = x,
          .y = y,
          .width = std::max(0.0, std::min(one.x + one.width, other.x + other.width) - x),
          .height = std::max(0.0, std::min(one.y + one.height, other.y + other.height) - y)};
}

Polygon outline(const Shape& shape) {
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return *polygon;
  const auto [x, y, width, height] = std::get<Rect>(shape);
  return {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
}

bool has_area(const Polygon& polygon) {
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    if (side(polygon[0], polygon[i - 1], polygon[i]) != 0) return true;
  }
  return false;
}

}  // namespace almanac::sky
