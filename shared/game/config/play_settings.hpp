// The settings of the land and of the game that is played on it, with their defaults.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/base/types/micro.hpp"
#include "shared/game/terrain/goods.hpp"
#include "shared/game/terrain/tile.hpp"
#include "shared/sky/time/calendar.hpp"

namespace almanac::config {

using terrain::Good;

// A biome's terrain mix and fertility. As with LandSettings, only the values at the world's
// creation take effect.
struct Ground {
  sky::Table<terrain::Terrain, int> terrain_weights{{68, 16, 3, 6, 7, 0}};
  sky::Micro fertility{1};

  bool operator==(const Ground&) const = default;
};

struct LandSettings {
  sky::Micro wall_share{0.02};
  int source_cap = 10;
  int fine_wood_cap = 5;

  bool operator==(const LandSettings&) const = default;
};

struct FarmingSettings {
  sky::Micro crop_hours{18};
  sky::Micro wild_plant_hours{48};
  terrain::Goods crop_yield = terrain::goods_of({{Good::kFood, 8}, {Good::kSeeds, 2}});
  terrain::Goods wild_plant_yield = terrain::goods_of({{Good::kFood, 2}, {Good::kSeeds, 1}});
  int cover_wood = 1;
  int cover_hours = 18;
  int watering_thirst = 20;
  int field_work = 30;
  int max_fields = 0;
  int max_crops = 0;  // 0 for no limit
  int cover_growth_percent = 50;
  int tire_percent = 0;
  int silt_percent = 0;

  bool operator==(const FarmingSettings&) const = default;
};

struct PlaySettings {
  bool enabled = true;
  bool skips = true;
  int max_players = 1'000;
  int idle_seconds = 120;
  int skip_days_per_hour = 4;  // while others are away or idle; 0 for no limit

  double steps_per_second = 6;
  double wet_stone_mult = 0.5;
  int sight_tiles = 24;
  int night_sight_tiles = 7;
  int earshot_tiles = 40;
  int lightning_warning_seconds = 10;

  sky::Micro thirst_hours{18};
  sky::Micro hunger_hours{36};
  sky::Micro stamina_hours{4};
  int meal = 15;
  int work_stamina = 8;
  int gather_yield = 5;
  int clearing_wood = 3;
  int forage_meadow = 5;
  int forage_ancient = 7;
  int forage_limit = 60;
  sky::BySeason<sky::Micro> forage_mult{sky::Micro(1), sky::Micro(1.5), sky::Micro(1.25),
                                        sky::Micro(0.5)};
  int fire_wood = 3;
  int fire_hours = 6;
  int fire_reach = 3;
  terrain::Goods pack = terrain::goods_of({{Good::kFood, 2}, {Good::kSeeds, 3}});
  std::vector<std::string> start_biomes;  // empty for any
  bool sleeps_by_day = true;
  sky::Micro rest_drain;
  int snow_halves_speed_cm = 0;  // 0 if lying snow slows nobody
  int forecast_hours = 72;
  int station_forecast_hours = 72;
  bool letters = false;
  bool berries_keep = true;
  std::optional<std::string> aim;

  bool operator==(const PlaySettings&) const = default;
};

// What lying snow leaves of anyone's speed: it falls in a line, down to a half.
inline sky::Micro speed_in_snow(const PlaySettings& rules, sky::Micro depth_cm) {
  const sky::Micro whole(1);
  if (rules.snow_halves_speed_cm == 0) return whole;
  return whole - std::min(whole, depth_cm.scaled(1, rules.snow_halves_speed_cm)).scaled(1, 2);
}

// What one foraging gives, to players and settlers alike: rounded half up, and at least 1.
inline int forage_yield(const PlaySettings& rules, terrain::Terrain ground,
                        sky::SeasonIndex season) {
  const int base =
      ground == terrain::Terrain::kAncientForest ? rules.forage_ancient : rules.forage_meadow;
  const auto found = base * rules.forage_mult[season].millionths() + sky::Micro::kPerUnit / 2;
  return std::max(1, static_cast<int>(found / sky::Micro::kPerUnit));
}

}  // namespace almanac::config
