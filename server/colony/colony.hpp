// All that a settlement is, beside its plot: plain values, all of them stored. What it does next
// depends on nothing but these, its plot, the timeline and its owner's orders. Its timers count its
// own age, which no rewind takes back.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/config/moods.hpp"
#include "shared/play/colony.hpp"

namespace almanac::colony {

using config::Mood;
using play::Activity;
using play::kTick;
using play::Muse;
using play::Role;
using play::Skill;
using terrain::Good;
using terrain::TilePos;

// A count of ticks lived.
using Age = std::int64_t;

// Counted from day 0 of the world.
enum class SeasonNumber : std::int64_t {};

inline constexpr int kFull = 100;  // a need, inspiration or the spirit
inline constexpr int kMaxSkill = 10;
inline constexpr std::size_t kMaxQueue = 10;
inline constexpr std::size_t kMaxClearings = 40;
inline constexpr std::size_t kMaxCompositions = 8;
inline constexpr std::size_t kMaxChronicle = 200;

struct Felt {
  std::int16_t value = 0;
  std::int16_t ticks_left = 0;  // 0 if the settler does not have the mood

  bool operator==(const Felt&) const = default;
};

struct Task {
  Activity activity = Activity::kIdle;
  TilePos place;
  int progress = 0;  // work, or ticks spent there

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
  sky::Table<Mood, Felt> moods;
  bool has_seen_grove = false;

  sky::Table<Skill, int> skills{{1, 1, 1}};
  sky::Table<Skill, int> experience;
  sky::Table<Muse, int> inspiration;

  // The piece in hand, which waits while they do other things.
  int composed_ticks = 0;
  int composed_morale = 0;  // summed over those ticks

  bool operator==(const Settler&) const = default;
};

struct Revel {
  int ticks = 0;
  int pieces = 0;
  int depth = 0;  // of the whole programme
  bool is_sparse = false;

  bool operator==(const Revel&) const = default;
};

struct Colony {
  play::SettlementId id{};
  GameTime at;  // it has lived every tick that ends by here
  Age age = 0;
  std::optional<std::int64_t> last_day;  // of the world, in which it last lived

  terrain::Goods stock;
  std::vector<Settler> settlers;  // nobody leaves, so a settler's place here is theirs for good
  std::vector<play::BuildOrder> queue;
  std::vector<TilePos> clearings;
  int spirit = 0;

  std::vector<play::Composition> compositions;
  std::optional<Revel> revel;
  std::optional<Age> last_revel;  // when it ended
  std::optional<SeasonNumber> anchor_kept_in;
  int revels_held = 0;
  int anchors_kept = 0;
  int anchors_missed = 0;

  // What the chronicle last said, so that it tells only of changes.
  play::StreamState stream = play::StreamState::kFlowing;
  bool is_famished = false;
  bool has_had_snow = false;   // since the last summer
  bool has_had_storm = false;  // this season

  std::vector<play::ChronicleEntry> chronicle;  // the latest kMaxChronicle
  play::EntryNumber told{};                     // to the owner

  int population() const { return static_cast<int>(settlers.size()); }
  std::int64_t day() const { return age / (kDay / kTick) + 1; }
  play::EntryNumber last_entry() const {
    return chronicle.empty() ? play::EntryNumber{} : chronicle.back().number;
  }

  bool operator==(const Colony&) const = default;
};

}  // namespace almanac::colony
