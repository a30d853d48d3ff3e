// A tile as a player sees it, and the rule for stepping onto one. The server decides every step;
// clients use the same rule to show it at once.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include "shared/base/types/enums.hpp"
#include "shared/game/terrain/crop.hpp"
#include "shared/game/terrain/features.hpp"
#include "shared/game/terrain/plot.hpp"

namespace almanac::terrain {

enum class Terrain : std::uint8_t { kMeadow, kYoungForest, kAncientForest, kStone, kWater, kWall };
constexpr std::string_view noun_for(Terrain) { return "terrain"; }

enum class Direction { kNorth, kEast, kSouth, kWest };
constexpr std::string_view noun_for(Direction) { return "direction"; }
// The state of a crop or a building. If several hold, a tile shows the last.
enum class Condition : std::uint8_t { kSound, kDry, kCovered, kDead, kBraced, kDamaged };
constexpr std::string_view noun_for(Condition) { return "condition"; }

inline constexpr int kMaxDampDepth = 30;
inline constexpr int kMaxWadingDepth = 80;
inline constexpr int kRipe = 4;        // the last of a plant's stages, from 0
inline constexpr int kFinished = 100;  // a building's work
inline constexpr int kShelterReach = 2;

struct Tile {
  Terrain terrain = Terrain::kMeadow;
  Feature feature = Feature::kNone;
  std::uint8_t depth = 0;  // of water
  std::uint8_t level = 0;  // a source's amount, a plant's stage, a building's work, a fire's hours
  bool in_glade = false;
  bool is_anothers = false;  // the viewer may not take the feature
  bool frozen = false;       // the ice is thick enough to walk on
  bool snowed = false;       // deep snow lies on the ice
  Condition condition = Condition::kSound;
  CropLook look = CropLook::kGrain;
  std::uint8_t crop =
      0;  // its kind's place among the world's crops, from 1; 0 if it has none there

  bool operator==(const Tile&) const = default;
};

struct TilePos {
  int x = 0;
  int y = 0;

  auto operator<=>(const TilePos&) const = default;
};

constexpr bool is_forest(Terrain terrain) {
  return terrain == Terrain::kYoungForest || terrain == Terrain::kAncientForest;
}
constexpr bool is_dead(const Tile& tile) { return tile.condition == Condition::kDead; }
constexpr bool is_ripe(const Tile& tile) {
  return is_plant(tile.feature) && tile.level == kRipe && !is_dead(tile);
}
constexpr bool is_finished(const Tile& tile) {
  return is_building(tile.feature) && tile.level == kFinished;
}
constexpr bool is_drinkable(const Tile& tile) { return tile.depth > kMaxDampDepth; }
constexpr bool gives_water(const Tile& tile) {
  return is_drinkable(tile) || (facts_of(tile.feature).waters_within > 0 && is_finished(tile));
}
constexpr bool is_walkable(const Tile& tile) {
  return tile.terrain != Terrain::kWall && (tile.depth <= kMaxWadingDepth || tile.frozen);
}
constexpr bool is_flooded(const Tile& tile) {
  return tile.terrain != Terrain::kWater && tile.depth > kMaxDampDepth;
}
constexpr bool is_open_meadow(const Tile& tile) {
  return tile.terrain == Terrain::kMeadow && tile.feature == Feature::kNone && !is_flooded(tile);
}
constexpr bool gives_shelter(const Tile& tile) {
  return facts_of(tile.feature).gives_shelter && tile.level == kFinished;
}
constexpr bool is_forageable(const Tile& tile) {
  return tile.terrain == Terrain::kMeadow || is_forest(tile.terrain);
}
constexpr bool is_clearable(const Tile& tile) {
  return tile.terrain == Terrain::kYoungForest && tile.feature == Feature::kNone;
}

constexpr TilePos toward(TilePos from, Direction direction) {
  switch (direction) {
    case Direction::kNorth:
      return {from.x, from.y - 1};
    case Direction::kEast:
      return {from.x + 1, from.y};
    case Direction::kSouth:
      return {from.x, from.y + 1};
    case Direction::kWest:
      return {from.x - 1, from.y};
  }
  return from;
}

constexpr std::int64_t distance_squared(TilePos one, TilePos other) {
  const std::int64_t east = std::int64_t{one.x} - other.x;
  const std::int64_t south = std::int64_t{one.y} - other.y;
  return east * east + south * south;
}

// Whether two tiles are within `radius`. The extra `+ radius` rounds the circle, so that no single
// tile sticks out of its sides.
constexpr bool is_within(TilePos one, TilePos other, int radius) {
  return distance_squared(one, other) <= std::int64_t{radius} * radius + radius;
}

// The larger of the two offsets, so that all within a reach form a square.
inline int squares_between(TilePos one, TilePos other) {
  return std::max(std::abs(one.x - other.x), std::abs(one.y - other.y));
}

inline int steps_between(TilePos one, TilePos other) {
  return std::abs(one.x - other.x) + std::abs(one.y - other.y);
}

constexpr bool is_on(MapSize map, TilePos tile) {
  return tile.x >= 0 && tile.y >= 0 && tile.x < map.width_plots * kPlotWidth &&
         tile.y < map.height_plots * kPlotHeight;
}

// These three take a tile that is on the map.
constexpr PlotId plot_of(TilePos tile) { return {tile.x / kPlotWidth, tile.y / kPlotHeight}; }
constexpr int index_of(TilePos tile) {
  return tile.y % kPlotHeight * kPlotWidth + tile.x % kPlotWidth;
}
constexpr sky::Position position_of(TilePos tile) {
  return {static_cast<double>(tile.x), static_cast<double>(tile.y)};
}

inline constexpr int kPlotTiles = kPlotWidth * kPlotHeight;

constexpr TilePos tile_at(PlotId plot, int index) {
  return {plot.x * kPlotWidth + index % kPlotWidth, plot.y * kPlotHeight + index / kPlotWidth};
}
constexpr TilePos middle_of(PlotId plot) {
  return {plot.x * kPlotWidth + kPlotWidth / 2, plot.y * kPlotHeight + kPlotHeight / 2};
}

// Where a settlement's first field goes, if the ground there is open.
constexpr TilePos usual_field_of(PlotId plot) {
  return {middle_of(plot).x - 2, middle_of(plot).y + 3};
}

constexpr bool is_on_border(int index) {
  const int x = index % kPlotWidth;
  const int y = index / kPlotWidth;
  return x == 0 || y == 0 || x == kPlotWidth - 1 || y == kPlotHeight - 1;
}

// Calls visit() with the index of each tile beside this one on its plot, clockwise from the north.
template <class Visit>
constexpr void for_each_neighbour(int index, Visit visit) {
  const int x = index % kPlotWidth;
  if (index >= kPlotWidth) visit(index - kPlotWidth);
  if (x < kPlotWidth - 1) visit(index + 1);
  if (index < kPlotTiles - kPlotWidth) visit(index + kPlotWidth);
  if (x > 0) visit(index - 1);
}

// How long a player's steps take, with the weather and their needs worked in.
struct Gait {
  std::chrono::milliseconds step{200};
  std::chrono::milliseconds step_on_stone{200};
  bool swims = false;  // only for a player whom water has cut off

  bool operator==(const Gait&) const = default;
};

// In ordinary steps: wading and deep snow take two, and swimming three. 0 if the way is blocked.
constexpr int step_cost(const Tile& onto, bool swims) {
  if (!is_walkable(onto)) return swims && onto.terrain != Terrain::kWall ? 3 : 0;
  return (onto.frozen ? onto.snowed : onto.depth > kMaxDampDepth) ? 2 : 1;
}

// Nothing if the tile blocks the way.
constexpr std::optional<std::chrono::milliseconds> step_time(const Tile& onto, const Gait& gait) {
  const int cost = step_cost(onto, gait.swims);
  if (cost == 0) return std::nullopt;
  return onto.terrain == Terrain::kStone ? gait.step_on_stone : cost * gait.step;
}

}  // namespace almanac::terrain
