// Tiles and goods to and from their messages.
#pragma once

#include "almanac/v1/land.pb.h"
#include "shared/game/terrain/goods.hpp"
#include "shared/game/terrain/tile.hpp"
#include "shared/wire/sky/enums.hpp"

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
    {terrain::Feature::kGranary, v1::FEATURE_GRANARY},
    {terrain::Feature::kWell, v1::FEATURE_WELL},
    {terrain::Feature::kGreenhouse, v1::FEATURE_GREENHOUSE},
    {terrain::Feature::kWeatherStation, v1::FEATURE_WEATHER_STATION},
    {terrain::Feature::kMushrooms, v1::FEATURE_MUSHROOMS},
    {terrain::Feature::kSalt, v1::FEATURE_SALT},
    {terrain::Feature::kGlass, v1::FEATURE_GLASS},
});

template <>
inline constexpr auto kOnWire<terrain::Building> = sky::table_of<terrain::Building, v1::Building>({
    {terrain::Building::kDwelling, v1::BUILDING_DWELLING},
    {terrain::Building::kWorkshop, v1::BUILDING_WORKSHOP},
    {terrain::Building::kGarden, v1::BUILDING_GARDEN},
    {terrain::Building::kFeastHall, v1::BUILDING_FEAST_HALL},
    {terrain::Building::kGranary, v1::BUILDING_GRANARY},
    {terrain::Building::kWell, v1::BUILDING_WELL},
    {terrain::Building::kGreenhouse, v1::BUILDING_GREENHOUSE},
    {terrain::Building::kWeatherStation, v1::BUILDING_WEATHER_STATION},
});

template <>
inline constexpr auto kOnWire<terrain::Good> = sky::table_of<terrain::Good, v1::Good>({
    {terrain::Good::kFood, v1::GOOD_FOOD},
    {terrain::Good::kWood, v1::GOOD_WOOD},
    {terrain::Good::kStone, v1::GOOD_STONE},
    {terrain::Good::kFineWood, v1::GOOD_FINE_WOOD},
    {terrain::Good::kSeeds, v1::GOOD_SEEDS},
    {terrain::Good::kMushrooms, v1::GOOD_MUSHROOMS},
    {terrain::Good::kSalt, v1::GOOD_SALT},
    {terrain::Good::kGlass, v1::GOOD_GLASS},
});

template <>
inline constexpr auto kOnWire<terrain::Condition> =
    sky::table_of<terrain::Condition, v1::Condition>({
        {terrain::Condition::kSound, v1::CONDITION_SOUND},
        {terrain::Condition::kDry, v1::CONDITION_DRY},
        {terrain::Condition::kCovered, v1::CONDITION_COVERED},
        {terrain::Condition::kDead, v1::CONDITION_DEAD},
        {terrain::Condition::kBraced, v1::CONDITION_BRACED},
        {terrain::Condition::kDamaged, v1::CONDITION_DAMAGED},
    });

template <>
inline constexpr auto kOnWire<terrain::CropLook> = sky::table_of<terrain::CropLook, v1::CropLook>({
    {terrain::CropLook::kGrain, v1::CROP_LOOK_GRAIN},
    {terrain::CropLook::kGreens, v1::CROP_LOOK_GREENS},
    {terrain::CropLook::kRoots, v1::CROP_LOOK_ROOTS},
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

struct GoodField {
  std::int32_t (v1::Goods::*get)() const = nullptr;
  void (v1::Goods::*set)(std::int32_t) = nullptr;
};

inline constexpr auto kGoodFields = sky::table_of<terrain::Good, GoodField>({
    {terrain::Good::kFood, {&v1::Goods::food, &v1::Goods::set_food}},
    {terrain::Good::kWood, {&v1::Goods::wood, &v1::Goods::set_wood}},
    {terrain::Good::kStone, {&v1::Goods::stone, &v1::Goods::set_stone}},
    {terrain::Good::kFineWood, {&v1::Goods::fine_wood, &v1::Goods::set_fine_wood}},
    {terrain::Good::kSeeds, {&v1::Goods::seeds, &v1::Goods::set_seeds}},
    {terrain::Good::kMushrooms, {&v1::Goods::mushrooms, &v1::Goods::set_mushrooms}},
    {terrain::Good::kSalt, {&v1::Goods::salt, &v1::Goods::set_salt}},
    {terrain::Good::kGlass, {&v1::Goods::glass, &v1::Goods::set_glass}},
});

inline v1::Goods encode(const terrain::Goods& goods) {
  v1::Goods out;
  for (const auto good : sky::kAll<terrain::Good>) (out.*kGoodFields[good].set)(goods[good]);
  return out;
}

inline terrain::Goods decode(const v1::Goods& goods) {
  terrain::Goods out;
  for (const auto good : sky::kAll<terrain::Good>) out[good] = (goods.*kGoodFields[good].get)();
  return out;
}

}  // namespace almanac::wire
