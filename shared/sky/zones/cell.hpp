// The squares of the map within which moving weather is the same, and where weather is read.
#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>
#include <optional>

#include "shared/sky/time/time.hpp"
#include "shared/sky/zones/location.hpp"
#include "shared/sky/zones/zone_id.hpp"

namespace almanac::sky {

// Fronts and lying snow change only on the quarter of an hour.
inline constexpr GameDuration kQuarter = 15 * kMinute;
inline constexpr int kQuartersPerDay = kDay / kQuarter;

// A position that is further out than this has the weather of the nearest one that is not.
inline constexpr double kMaxCoordinate = 1e9;

struct Cell {
  std::int32_t column = 0;
  std::int32_t row = 0;
  std::int32_t tiles = 1;  // its width

  // The position is finite.
  static Cell at(Position position, int tiles) {
    const auto index = [&](double coordinate) {
      return static_cast<std::int32_t>(
          std::floor(std::clamp(coordinate, -kMaxCoordinate, kMaxCoordinate) / tiles));
    };
    return {index(position.x), index(position.y), tiles};
  }

  Position centre() const { return {(column + 0.5) * tiles, (row + 0.5) * tiles}; }
  Rect area() const {
    const double width = tiles;
    return {column * width, row * width, width, width};
  }

  auto operator<=>(const Cell&) const = default;
};

// A rectangle of cells, from one corner to the other. By default it is empty.
struct CellRange {
  Cell least{1, 1};
  Cell most{0, 0};

  // It tests four signs at once, since scattered cells would mispredict a branch for each.
  bool contains(Cell cell) const {
    return ((cell.column - least.column) | (most.column - cell.column) | (cell.row - least.row) |
            (most.row - cell.row)) >= 0;
  }
};

// A place in terms that outlast a revision. With only a zone it is that zone's fixed point, and
// with only a position it is in whichever zone covers that.
struct ResolvedPlace {
  ResolvedPlace(ZoneId id, std::optional<Position> at = {}, PlaceDetails given = {})
      : zone(std::move(id)), position(at), details(std::move(given)) {}
  ResolvedPlace(Position at, PlaceDetails given = {}) : position(at), details(std::move(given)) {}

  std::optional<ZoneId> zone;
  std::optional<Position> position;
  PlaceDetails details;
};

}  // namespace almanac::sky
