// The settings of settlements and their water, with their defaults.
#pragma once

#include "shared/base/types/micro.hpp"
#include "shared/game/config/moods.hpp"
#include "shared/game/terrain/goods.hpp"
#include "shared/game/terrain/tile.hpp"

namespace almanac::config {

using terrain::Good;
using BySeason = sky::BySeason<int>;

inline constexpr int kMaxSettlers = 64;

inline constexpr auto kDefaultCosts = [] {
  sky::Table<terrain::Building, terrain::Goods> costs;
  for (const auto building : sky::kAll<terrain::Building>)
    costs[building] = facts_of(building).usual_cost;
  return costs;
}();

inline constexpr auto kDefaultWork = [] {
  sky::Table<terrain::Building, int> work;
  work.values.fill(terrain::kFinished);
  return work;
}();

struct SettlementSettings {
  int per_player = 3;
  int settlers = 6;
  int max_settlers = 24;
  int beds_per_dwelling = 4;
  int winter_food = 5;  // for each settler, kept back in autumn
  bool picks_in_winter = false;
  terrain::Goods stock = terrain::goods_of(
      {{Good::kFood, 50}, {Good::kWood, 30}, {Good::kStone, 10}, {Good::kFineWood, 3}});
  terrain::Goods stock_goal = terrain::goods_of(
      {{Good::kFood, 200}, {Good::kWood, 60}, {Good::kStone, 30}, {Good::kFineWood, 10}});
  sky::Table<terrain::Building, terrain::Goods> costs = kDefaultCosts;
  sky::Table<terrain::Building, int> work = kDefaultWork;
  std::vector<terrain::Building> known;  // from the start, though they usually need unlocking
  bool builds_unordered = true;
  int rests_after_hours = 0;  // 0 if it never rests
  int goals_per_season = 0;   // 0 for all
  int hardest_year = 4;

  bool operator==(const SettlementSettings&) const = default;
};

struct SettlerSettings {
  int tiles_per_tick = 6;

  // The ticks that each need takes to drop by one point.
  int rest_ticks = 1;
  int sustenance_ticks = 4;
  int beauty_ticks = 2;
  int urgent_below = 20;

  int bed_hour = 22;
  int rising_hour = 5;
  int rest_in_bed = 5;
  int rest_outdoors = 4;
  int meal = 45;
  int eat_below = 52;
  int hungry_below = 45;
  int forage_ticks = 10;
  int forage_below = 40;
  int delighted_from = 80;

  int base_work = 5;
  int task_work = 100;
  int experience_per_level = 50;
  int gathering_experience = 10;
  int building_experience = 15;
  int composing_experience = 1;

  bool operator==(const SettlerSettings&) const = default;
};

struct MoraleSettings {
  int base = 50;
  int inspired_from = 56;
  int stressed_to = 45;
  int breaking_to = 36;
  int hysteresis = 2;
  int inspired_work = 2;
  int stressed_work = -1;
  int breaking_work = -3;

  bool operator==(const MoraleSettings&) const = default;
};

struct BeautySettings {
  BySeason young_forest{1, 1, 1, 0};
  BySeason ancient_forest{2, 2, 3, 2};
  int shallow_water = 1;
  int deep_water = 2;
  int deepest_water = 3;
  int garden = 3;

  bool operator==(const BeautySettings&) const = default;
};

struct MusicSettings {
  // The ticks that it takes to gain one point of inspiration.
  int young_forest_ticks = 20;
  int ancient_forest_ticks = 10;
  int waterside_ticks = 10;
  int fog_ticks = 10;
  int fog_music_above = 5;

  int inspiration_needed = 5;
  int most_ticks = 50;
  int ticks_saved_per_level = 2;
  int least_ticks = 30;
  int morale_per_depth = 3;
  int music_per_depth = 4;

  bool operator==(const MusicSettings&) const = default;
};

struct SpiritSettings {
  int harmony_to = 20;
  int tension_to = 50;
  int displeasure_to = 75;
  BySeason clearing{7, 5, 5, 5};
  BySeason dawn_calm{1, 2, 1, 0};
  BySeason garden_calm{2, 1, 1, 0};
  int displeased_forage_percent = 50;
  bool blights = false;

  bool operator==(const SpiritSettings&) const = default;
};

struct RevelSettings {
  int least_settlers = 5;
  BySeason food{5, 5, 5, 15};
  int ticks_between = 400;
  int gathering_ticks = 5;
  int piece_ticks = 5;
  int aftermath_ticks = 5;
  int food_per_guest = 1;
  int pieces = 3;
  int fine_depth = 16;
  int newcomers = 1;
  int anchor_days = 5;
  int hour = 16;
  int season_end_days = 3;

  bool operator==(const RevelSettings&) const = default;
};

// Changes of water depth are per game day.
struct WaterSettings {
  sky::Micro rain{3};
  sky::Micro storm{8};
  sky::Micro snow_share{0.5};
  sky::Micro low_mult{0.4};
  sky::Micro high_mult{2};
  sky::Micro spring{5};
  sky::Micro river_head{20};
  sky::Micro evaporation{1};
  sky::Micro summer_evaporation{2};
  int low_elevation = 100;
  int high_elevation = 150;
  int tiles_per_spring = 4;
  int swell = 25;

  int shallow_ice = 15;
  int deep_ice = 3;
  int thaw = 10;
  int ice_cap = 60;
  int bearing_ice = 15;
  int deep_snow = 2;
  int look_back_days = 30;

  bool operator==(const WaterSettings&) const = default;
};

}  // namespace almanac::config
