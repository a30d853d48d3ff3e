// What can stand on a tile, with one row of facts for each. None of it blocks the way.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "shared/terrain/goods.hpp"
#include "shared/types/table.hpp"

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
};

// The features that can be ordered and built.
enum class Building { kDwelling, kWorkshop, kGarden, kFeastHall };

}  // namespace almanac::terrain

template <>
struct almanac::sky::Names<almanac::terrain::Feature> {
  static constexpr std::string_view kWhat = "feature";
  static constexpr auto kNames =
      words("none", "berries", "deadwood", "rocks", "fine_wood", "wild_plant", "crop", "campfire",
            "banner", "dwelling", "workshop", "garden", "feast_hall");
};

template <>
struct almanac::sky::Names<almanac::terrain::Building> {
  static constexpr std::string_view kWhat = "building";
  static constexpr auto kNames = words("dwelling", "workshop", "garden", "feast_hall");
};

namespace almanac::terrain {

struct FeatureFacts {
  std::optional<Good> yields;  // set for a source, which refills a little each dawn
  std::optional<Building> building;
  bool is_plant = false;       // it ripens, and is then harvested
  bool bares_ground = false;   // it stands on earth and not on grass
  bool gives_shelter = false;  // once it is finished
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
     {.building = Building::kDwelling, .bares_ground = true, .gives_shelter = true}},
    {Feature::kWorkshop,
     {.building = Building::kWorkshop, .bares_ground = true, .gives_shelter = true}},
    {Feature::kGarden, {.building = Building::kGarden}},
    {Feature::kFeastHall,
     {.building = Building::kFeastHall, .bares_ground = true, .gives_shelter = true}},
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

static_assert(std::ranges::all_of(sky::kAll<Building>, [](Building building) {
  return sky::name(feature_of(building)) == sky::name(building);
}));

}  // namespace almanac::terrain
