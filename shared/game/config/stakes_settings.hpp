// The settings that put something at stake: hardship, trials, finds and goals. By default each does
// nothing. docs/keys.md describes them.
#pragma once

#include <optional>
#include <string>

#include "shared/base/types/micro.hpp"
#include "shared/game/terrain/features.hpp"
#include "shared/sky/time/season.hpp"

namespace almanac::config {

struct HardshipSettings {
  sky::Micro firewood;  // for each dwelling, day and degree under burns_below_c
  sky::Micro burns_below_c{8};
  sky::Micro chills_below_c{3};
  int spoil_percent = 0;
  int ill_ticks = 0;  // 0 if nobody falls ill, or leaves
  int leave_ticks = 0;
  int least_settlers = 3;
  int leave_percent = 34;

  bool operator==(const HardshipSettings&) const = default;
};

struct Trial {
  std::string event;  // the id of the event that brings its weather
  std::string name;
  int prepare_hours = 6;
  int rounds = 4;  // of heavy work, to brace one building
  terrain::Goods cost;
  int damage = 60;
  terrain::Goods ruins;  // per cent of the stock, if no building is braced

  bool operator==(const Trial&) const = default;
};

// A good that appears after some weather.
struct Find {
  terrain::Feature feature = terrain::Feature::kMushrooms;
  std::optional<std::string> biome;
  std::optional<std::string>
      weather;  // a kind's id; without it, the find lies where lightning struck
  int after_hours = 1;
  int lasts_hours = 24;
  int spots = 3;  // on a plot
  int amount = 1;

  bool operator==(const Find&) const = default;
};

// What a goal counts.
enum class Measure { kHarvest, kStock, kBuildings, kSettlers, kFields, kTrial, kFestival };
constexpr std::string_view noun_for(Measure) { return "measure"; }

inline constexpr std::size_t kMaxGoals = 60;  // a settlement keeps a bit for each

struct Goal {
  sky::Season season = sky::Season::kSpring;
  Measure measure = Measure::kHarvest;
  int amount = 1;
  terrain::Good good = terrain::Good::kFood;
  terrain::Building building = terrain::Building::kDwelling;
  std::string text;
  std::optional<terrain::Building> unlocks;

  bool operator==(const Goal&) const = default;
};

}  // namespace almanac::config
