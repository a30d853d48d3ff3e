// Places on the map, in tiles, with x to the east and y to the south.
// Edges are half-open: a point on a border that two shapes share is in exactly one of them.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

namespace almanac::sky {

struct Position {
  double x = 0;
  double y = 0;

  bool operator==(const Position&) const = default;
};

struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  constexpr bool contains(Position point) const {
    return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
  }
  constexpr bool empty() const { return width <= 0 || height <= 0; }
  bool operator==(const Rect&) const = default;
};

using Polygon = std::vector<Position>;
using Shape = std::variant<Rect, Polygon>;

bool contains(const Shape& shape, Position point);

// Which of an area's points a shape contains. It may say kSome of an area that is close to an edge.
enum class Cover : std::uint8_t { kNone, kSome, kAll };
Cover cover_of(const Shape& shape, const Rect& area);

Rect bounds(const Shape& shape);
Rect intersection(const Rect& one, const Rect& other);
Polygon outline(const Shape& shape);

// False for a polygon whose corners all lie on one line.
bool has_area(const Polygon& polygon);

}  // namespace almanac::sky
