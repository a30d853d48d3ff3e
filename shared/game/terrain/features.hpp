// What can stand on a tile, with one row of facts for each. None of it blocks the way.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "shared/base/types/table.hpp"
#include "shared/game/terrain/goods.hpp"

namespace almanac::terrain {

enum class Feature : std::uint8_t {
  kNone,
  kBerries,
  kDeadwood,
  kRocks,
  kFineWood,
  kWildPlant,
  kCrop,
  kCampfire,
  kBanner,
  kDwelling,
  kWorkshop,
  kGarden,
  kFeastHall,
  kGranary,
  kWell,
  kGreenhouse,
  kWeatherStation,
  kMushrooms,
  kSalt,
  kGlass,
  kDyke,
  kGreatWork,
};
constexpr std::string_view noun_for(Feature) { return "feature"; }

// The features that can be ordered and built.
enum class Building {
  kDwelling,
  kWorkshop,
  kGarden,
  kFeastHall,
  kGranary,
  kWell,
  kGreenhouse,
  kWeatherStation,
  kDyke,
  kGreatWork
};
constexpr std::string_view noun_for(Building) { return "building"; }

struct FeatureFacts {
  std::optional<Good>
      yields;  // set for a source, which refills a little each dawn unless it is a find
  std::optional<Building> building;
  bool is_plant = false;      // it ripens, and is then harvested
  bool bares_ground = false;  // it stands on earth and not on grass
  bool is_find = false;       // the weather brings it for a while, and it is gathered whole

  // The rest is for a building, and takes effect once it is finished.
  Goods usual_cost;
  std::string_view purpose;
  bool needs_unlocking = false;  // by one of the world's goals, unless it is known from the start
  bool has_roof = false;
  bool has_stages = false;  // a settlement has one, which is paid for a stage at a time
  bool gives_shelter = false;
  bool keeps_food = false;
  bool reads_the_sky = false;
  int waters_within = 0;  // tiles
  int glazes_within = 0;
  int dykes_within = 0;
};

inline constexpr auto kFeatureFacts = sky::table_of<Feature, FeatureFacts>({
    {Feature::kNone, {}},
    {Feature::kBerries, {.yields = Good::kFood}},
    {Feature::kDeadwood, {.yields = Good::kWood}},
    {Feature::kRocks, {.yields = Good::kStone}},
    {Feature::kFineWood, {.yields = Good::kFineWood}},
    {Feature::kWildPlant, {.is_plant = true}},
    {Feature::kCrop, {.is_plant = true, .bares_ground = true}},
    {Feature::kCampfire, {.bares_ground = true}},
    {Feature::kBanner, {.bares_ground = true}},
    {Feature::kDwelling,
     {.building = Building::kDwelling,
      .bares_ground = true,
      .usual_cost = goods_of({{Good::kWood, 10}}),
      .purpose = "beds and shelter",
      .has_roof = true,
      .gives_shelter = true}},
    {Feature::kWorkshop,
     {.building = Building::kWorkshop,
      .bares_ground = true,
      .usual_cost = goods_of({{Good::kWood, 10}, {Good::kStone, 10}}),
      .purpose = "music and shelter",
      .has_roof = true,
      .gives_shelter = true}},
    {Feature::kGarden,
     {.building = Building::kGarden,
      .usual_cost = goods_of({{Good::kWood, 5}}),
      .purpose = "beauty, but no shelter"}},
    {Feature::kFeastHall,
     {.building = Building::kFeastHall,
      .bares_ground = true,
      .usual_cost = goods_of({{Good::kWood, 15}, {Good::kStone, 5}}),
      .purpose = "revels and shelter",
      .has_roof = true,
      .gives_shelter = true}},
    {Feature::kGranary,
     {.building = Building::kGranary,
      .bares_ground = true,
      .usual_cost = goods_of({{Good::kWood, 20}, {Good::kStone, 5}}),
      .purpose = "food does not spoil",
      .needs_unlocking = true,
      .has_roof = true,
      .keeps_food = true}},
    {Feature::kWell,
     {.building = Building::kWell,
      .bares_ground = true,
      .usual_cost = goods_of({{Good::kWood, 5}, {Good::kStone, 15}}),
      .purpose = "waters crops within 4",
      .needs_unlocking = true,
      .waters_within = 4}},
    {Feature::kGreenhouse,
     {.building = Building::kGreenhouse,
      .bares_ground = true,
      .usual_cost =
          goods_of({{Good::kWood, 15}, {Good::kMushrooms, 6}, {Good::kSalt, 2}, {Good::kGlass, 3}}),
      .purpose = "warms crops within 2",
      .needs_unlocking = true,
      .has_roof = true,
      .glazes_within = 2}},
    {Feature::kWeatherStation,
     {.building = Building::kWeatherStation,
      .bares_ground = true,
      .usual_cost =
          goods_of({{Good::kWood, 10}, {Good::kMushrooms, 3}, {Good::kSalt, 4}, {Good::kGlass, 2}}),
      .purpose = "a longer forecast",
      .needs_unlocking = true,
      .reads_the_sky = true}},
    {Feature::kMushrooms, {.yields = Good::kMushrooms, .is_find = true}},
    {Feature::kSalt, {.yields = Good::kSalt, .is_find = true}},
    {Feature::kGlass, {.yields = Good::kGlass, .is_find = true}},
    {Feature::kDyke,
     {.building = Building::kDyke,
      .bares_ground = true,
      .usual_cost = goods_of({{Good::kStone, 5}}),
      .purpose = "holds off one flood within 2",
      .needs_unlocking = true,
      .dykes_within = 2}},
    {Feature::kGreatWork,
     {.building = Building::kGreatWork,
      .bares_ground = true,
      .purpose = "finish it to win",
      .needs_unlocking = true,
      .has_stages = true}},
});

constexpr const FeatureFacts& facts_of(Feature feature) { return kFeatureFacts[feature]; }

constexpr bool is_source(Feature feature) { return facts_of(feature).yields.has_value(); }
constexpr bool is_plant(Feature feature) { return facts_of(feature).is_plant; }
constexpr bool is_building(Feature feature) { return facts_of(feature).building.has_value(); }

constexpr Good good_of(Feature source) { return facts_of(source).yields.value(); }
constexpr Building building_of(Feature feature) { return facts_of(feature).building.value(); }

// Returns kNone for a building that has no row, which the assertion below rules out.
constexpr Feature feature_of(Building building) {
  for (const Feature feature : sky::kAll<Feature>) {
    if (facts_of(feature).building == building) return feature;
  }
  return Feature::kNone;
}

constexpr const FeatureFacts& facts_of(Building building) { return facts_of(feature_of(building)); }

static_assert(std::ranges::all_of(sky::kAll<Building>, [](Building building) {
  return sky::name(feature_of(building)) == sky::name(building);
}));

}  // namespace almanac::terrain
