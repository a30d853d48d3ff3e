// A settlement's whole state apart from its plot, as plain values that are all stored. Its future
// depends only on this state, its plot, the timeline and its owner's orders. Its timers count the
// settlement's own age, which a rewind does not reduce.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/game/config/moods.hpp"
#include "shared/game/play/settlement.hpp"

namespace almanac::settlement {

using config::Mood;
using play::Activity;
using play::kTick;
using play::Muse;
using play::Role;
using play::Skill;
using play::Topic;
using sky::SeasonNumber;
using terrain::Good;
using terrain::TilePos;

// A count of simulated ticks.
using Age = std::int64_t;

inline constexpr int kFull = 100;  // the maximum of a need, inspiration or the spirit
inline constexpr int kMaxSkill = 10;
inline constexpr std::size_t kMaxQueue = 10;
inline constexpr std::size_t kMaxClearings = 40;
inline constexpr std::size_t kMaxCompositions = 8;

struct ActiveMood {
  std::int16_t value = 0;
  std::int16_t ticks_left = 0;  // 0 if the settler does not have the mood

  bool operator==(const ActiveMood&) const = default;
};

struct Task {
  Activity activity = Activity::kIdle;
  TilePos place;
  int progress = 0;  // work done, or ticks spent at the place

  bool operator==(const Task&) const = default;
};

struct Settler {
  std::string name;
  Role role = Role::kGatherer;
  TilePos position;
  Task task;
  Good load = Good::kFood;
  int load_amount = 0;

  int rest = kFull;
  int sustenance = 80;
  int beauty = 50;
  std::int64_t appetite = 0;  // millionths of a tick, toward the next point of sustenance

  int morale = 0;
  play::MoraleTier tier = play::MoraleTier::kNormal;
  sky::Table<Mood, ActiveMood> moods;
  bool has_seen_grove = false;

  sky::Table<Skill, int> skills{{1, 1, 1}};
  sky::Table<Skill, int> experience;
  sky::Table<Muse, int> inspiration;

  // The composition in progress, which is kept while the settler does other tasks.
  int composed_ticks = 0;
  int composed_morale = 0;  // summed over those ticks

  int hardship = 0;  // see hardship.hpp
  bool is_ill = false;

  bool operator==(const Settler&) const = default;
};

struct Revel {
  int ticks = 0;
  int pieces = 0;
  int depth = 0;  // of the whole programme
  bool is_sparse = false;

  bool operator==(const Revel&) const = default;
};

// A settlement that shares a player with this one.
struct Ally {
  play::SettlementId id{};
  std::string name;
  int taken_in = 0;  // the last of its departures that this settlement has looked at

  bool operator==(const Ally&) const = default;
};

struct Departure {
  int number = 0;  // from 1
  GameTime time;
  std::optional<play::SettlementId> to;
  std::string name;
  Role role = Role::kGatherer;
  sky::Table<Skill, int> skills;

  bool operator==(const Departure&) const = default;
};

// A trial whose harm lasts as long as its weather.
struct Ordeal {
  terrain::TrialKind kind = terrain::TrialKind::kFlood;
  int strength = 0;
  int hours = 0;     // that it has lasted
  int unwarmed = 0;  // the settlers for whom a freeze found no wood
  int harmed = 0;    // buildings and stock, or the most settlers at once
  bool operator==(const Ordeal&) const = default;
};

struct Trade {
  int visits = 0;
  Age due = 0;            // the trader comes no sooner than this
  Age leaves = 0;         // the trader is here until this
  terrain::Goods bought;  // lots, on the latest visit
  bool operator==(const Trade&) const = default;
};

// What is counted anew in each season.
struct SeasonTally {
  std::optional<SeasonNumber> number;
  int hungry_days = 0;
  int departures = 0;
  int harvest = 0;  // of food
  bool has_weathered_trial = false;
  bool has_lacked_firewood = false;
  std::int64_t goals_met = 0;    // a bit for each of the world's goals
  std::int64_t goals_drawn = 0;  // the same; 0 if all are set
  int spent = 0;                 // food, with traders

  bool operator==(const SeasonTally&) const = default;
};

struct SettlementState {
  play::SettlementId id{};
  GameTime at;  // every tick that ends by this time has been simulated
  Age age = 0;
  std::optional<std::int64_t> last_day;  // the world's day number at the last tick

  terrain::Goods stock;
  std::vector<Settler> settlers;
  std::vector<play::BuildOrder> queue;
  std::vector<TilePos> clearings;
  int spirit = 0;

  std::vector<play::Composition> compositions;
  std::optional<Revel> revel;
  std::optional<Age> last_revel;  // when it ended
  std::optional<SeasonNumber> festival_kept_in;
  int revels_held = 0;
  int festivals_kept = 0;
  int festivals_missed = 0;

  std::vector<TilePos> fields;
  std::string field_crop;
  int field_harvest = 0;           // today's
  std::int64_t firewood_owed = 0;  // see hardship.cpp
  bool is_hearth_cold = false;
  std::string last_trial;  // the id of its event
  Age trial_seen = 0;      // when its weather was last overhead
  std::optional<Ordeal> ordeal;
  int trials_weathered = 0;
  SeasonTally season;
  int seasons_lived = 0;  // before this one
  Trade trade;
  int stages_paid = 0;  // of the great work
  sky::Table<terrain::Building, bool> unlocked;

  std::optional<play::SettlementId> refuge;  // the ally that those who leave set out for
  std::vector<Ally> allies;           // with former ones, whose settlers may still be on the road
  std::vector<Departure> departures;  // the latest few

  // What the chronicle last recorded, so that it records only changes.
  play::StreamState stream = play::StreamState::kFlowing;
  bool is_famished = false;
  bool has_had_snow = false;   // since the last summer
  bool has_had_storm = false;  // this season

  std::vector<play::ChronicleEntry> chronicle;  // see chronicle.hpp
  play::EntryNumber told{};                     // the last entry sent to the owner

  int population() const { return static_cast<int>(settlers.size()); }
  std::int64_t day() const { return age / (kDay / kTick) + 1; }
  bool has_trader() const { return age < trade.leaves; }
  int last_departure() const { return departures.empty() ? 0 : departures.back().number; }
  play::EntryNumber last_entry() const {
    return chronicle.empty() ? play::EntryNumber{} : chronicle.back().number;
  }

  bool operator==(const SettlementState&) const = default;
};

}  // namespace almanac::settlement
