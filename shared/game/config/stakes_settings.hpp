// The settings that put something at stake: hardship, trials, finds, trade, goals and the great
// work. By default each does nothing. docs/keys.md describes them.
#pragma once

#include <optional>
#include <string>

#include "shared/base/types/micro.hpp"
#include "shared/game/terrain/crop.hpp"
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
  terrain::TrialKind kind = terrain::TrialKind::kDamage;
  int strength = 1;  // in a settlement's first year; its unit depends on the kind
  int harder = 0;    // what each later year adds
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

struct Ware {
  terrain::Good good = terrain::Good::kWood;
  int amount = 1;  // in one lot
  int price = 1;   // of one lot, in food
  int lots = 1;    // on one visit
  bool operator==(const Ware&) const = default;
};

struct TraderSettings {
  int every_days = 3;
  int hour = 8;
  int stays_hours = 12;
  int road_hours = 8;
  int snowed_in_cm = 10;
  int offers = 4;
  std::vector<Ware> wares;  // empty if there is no trader
  bool operator==(const TraderSettings&) const = default;
};

struct Stage {
  std::string name;
  terrain::Goods cost;
  int work = 1'000;
  int trials = 0;  // that must have been weathered, in all
  bool operator==(const Stage&) const = default;
};

struct GreatWorkSettings {
  std::string name = "the Great Work";
  std::vector<Stage> stages;  // empty if there is none
  bool operator==(const GreatWorkSettings&) const = default;
};

// What a goal counts.
enum class Measure { kHarvest, kStock, kBuildings, kSettlers, kFields, kTrial, kFestival, kSpent };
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
  terrain::Goods reward;
  int from_year = 1;
  int harder = 0;  // what each year after that adds to the amount

  bool operator==(const Goal&) const = default;
};

}  // namespace almanac::config
