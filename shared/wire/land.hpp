// Tiles and goods to and from their messages.
#pragma once

#include "almanac/v1/land.pb.h"
#include "shared/terrain/goods.hpp"
#include "shared/terrain/tile.hpp"
#include "shared/wire/enums.hpp"

namespace almanac::wire {

template <>
inline constexpr auto kOnWire<terrain::Terrain> = sky::table_of<terrain::Terrain, v1::Terrain>({
    {terrain::Terrain::kMeadow, v1::TERRAIN_MEADOW},
    {terrain::Terrain::kYoungForest, v1::TERRAIN_YOUNG_FOREST},
    {terrain::Terrain::kAncientForest, v1::TERRAIN_ANCIENT_FOREST},
    {terrain::Terrain::kStone, v1::TERRAIN_STONE},
    {terrain::Terrain::kWater, v1::TERRAIN_WATER},
    {terrain::Terrain::kWall, v1::TERRAIN_WALL},
});

template <>
inline constexpr auto kOnWire<terrain::Feature> = sky::table_of<terrain::Feature, v1::Feature>({
    {terrain::Feature::kNone, v1::FEATURE_NONE},
    {terrain::Feature::kBerries, v1::FEATURE_BERRIES},
    {terrain::Feature::kDeadwood, v1::FEATURE_DEADWOOD},
    {terrain::Feature::kRocks, v1::FEATURE_ROCKS},
    {terrain::Feature::kFineWood, v1::FEATURE_FINE_WOOD},
    {terrain::Feature::kWildPlant, v1::FEATURE_WILD_PLANT},
    {terrain::Feature::kCrop, v1::FEATURE_CROP},
    {terrain::Feature::kCampfire, v1::FEATURE_CAMPFIRE},
    {terrain::Feature::kBanner, v1::FEATURE_BANNER},
    {terrain::Feature::kDwelling, v1::FEATURE_DWELLING},
    {terrain::Feature::kWorkshop, v1::FEATURE_WORKSHOP},
    {terrain::Feature::kGarden, v1::FEATURE_GARDEN},
    {terrain::Feature::kFeastHall, v1::FEATURE_FEAST_HALL},
});

template <>
inline constexpr auto kOnWire<terrain::Building> = sky::table_of<terrain::Building, v1::Building>({
    {terrain::Building::kDwelling, v1::BUILDING_DWELLING},
    {terrain::Building::kWorkshop, v1::BUILDING_WORKSHOP},
    {terrain::Building::kGarden, v1::BUILDING_GARDEN},
    {terrain::Building::kFeastHall, v1::BUILDING_FEAST_HALL},
});

template <>
inline constexpr auto kOnWire<terrain::Good> = sky::table_of<terrain::Good, v1::Good>({
    {terrain::Good::kFood, v1::GOOD_FOOD},
    {terrain::Good::kWood, v1::GOOD_WOOD},
    {terrain::Good::kStone, v1::GOOD_STONE},
    {terrain::Good::kFineWood, v1::GOOD_FINE_WOOD},
    {terrain::Good::kSeeds, v1::GOOD_SEEDS},
});

// Decoded coordinates are clamped to this so that sums cannot overflow. No map is this large.
inline constexpr int kMaxCoordinate = 1 << 20;

inline v1::TilePosition encode(terrain::TilePos position) {
  v1::TilePosition out;
  out.set_x(position.x);
  out.set_y(position.y);
  return out;
}

inline terrain::TilePos decode_tile(int x, int y) {
  return {std::clamp(x, 0, kMaxCoordinate), std::clamp(y, 0, kMaxCoordinate)};
}

inline terrain::TilePos decode(const v1::TilePosition& position) {
  return decode_tile(position.x(), position.y());
}

inline v1::Goods encode(const terrain::Goods& goods) {
  using terrain::Good;
  v1::Goods out;
  out.set_food(goods[Good::kFood]);
  out.set_wood(goods[Good::kWood]);
  out.set_stone(goods[Good::kStone]);
  out.set_fine_wood(goods[Good::kFineWood]);
  out.set_seeds(goods[Good::kSeeds]);
  return out;
}

inline terrain::Goods decode(const v1::Goods& goods) {
  return {{goods.food(), goods.wood(), goods.stone(), goods.fine_wood(), goods.seeds()}};
}

}  // namespace almanac::wire
