// The reports on a settlement that its members and operators receive, as plain values.
// proto/almanac/v1/settlement.proto describes each field.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/terrain/goods.hpp"
#include "shared/terrain/tile.hpp"
#include "shared/time/calendar.hpp"
#include "shared/time/time.hpp"
#include "shared/types/shared_value.hpp"

namespace almanac::play {

enum class Role { kGatherer, kBuilder, kComposer };
enum class Skill { kMusic, kBuilding, kGathering };
enum class Muse { kNature, kSolitude };
enum class MoraleTier { kInspired, kNormal, kStressed, kBreaking };
enum class SpiritTier { kHarmony, kTension, kDispleasure, kAnger };
enum class StreamState { kFlowing, kLow, kHigh, kFrozen };
enum class RevelPhase { kGathering, kPerformance, kAftermath };

enum class Activity {
  kIdle,
  kStrolling,
  kEating,
  kForaging,
  kResting,
  kSheltering,
  kGathering,
  kHauling,
  kBuilding,
  kClearing,
  kComposing,
  kRevelling,
};

}  // namespace almanac::play

namespace almanac::sky {

template <>
struct Names<play::Role> {
  static constexpr std::string_view kWhat = "role";
  static constexpr auto kNames = words("gatherer", "builder", "composer");
};
template <>
struct Names<play::Skill> {
  static constexpr std::string_view kWhat = "skill";
  static constexpr auto kNames = words("music", "building", "gathering");
};
template <>
struct Names<play::Muse> {
  static constexpr std::string_view kWhat = "kind of inspiration";
  static constexpr auto kNames = words("nature", "solitude");
};
template <>
struct Names<play::MoraleTier> {
  static constexpr std::string_view kWhat = "morale tier";
  static constexpr auto kNames = words("inspired", "normal", "stressed", "breaking");
};
template <>
struct Names<play::SpiritTier> {
  static constexpr std::string_view kWhat = "tier of the forest spirit";
  static constexpr auto kNames = words("harmony", "tension", "displeasure", "anger");
};
template <>
struct Names<play::StreamState> {
  static constexpr std::string_view kWhat = "state of a stream";
  static constexpr auto kNames = words("flowing", "low", "high", "frozen");
};
template <>
struct Names<play::RevelPhase> {
  static constexpr std::string_view kWhat = "phase of a revel";
  static constexpr auto kNames = words("gathering", "performance", "aftermath");
};
template <>
struct Names<play::Activity> {
  static constexpr std::string_view kWhat = "activity";
  static constexpr auto kNames =
      words("idle", "strolling", "eating", "foraging", "resting", "sheltering", "gathering",
            "hauling", "building", "clearing", "composing", "revelling");
};

}  // namespace almanac::sky

namespace almanac::play {

using terrain::TilePos;

enum class SettlementId : std::int64_t {};
enum class EntryNumber : std::int64_t {};

// Settlements are simulated in ticks. A tick runs when the clock reaches its end.
inline constexpr GameDuration kTick = kDay / 100;

struct MoodReport {
  std::string label;
  int value = 0;
  int ticks_left = 0;
  std::string cause;
};

struct SettlerReport {
  std::string name;
  Role role = Role::kGatherer;
  Activity activity = Activity::kIdle;
  TilePos position;
  bool sheltered = false;
  int rest = 0;
  int sustenance = 0;
  int beauty = 0;
  int morale = 0;
  MoraleTier tier = MoraleTier::kNormal;
  std::vector<MoodReport> moods;
  sky::Table<Skill, int> skills;
  sky::Table<Muse, int> inspiration;
};

struct PlacedBuilding {
  terrain::Building kind = terrain::Building::kDwelling;
  TilePos position;
  int work = 0;
};

struct BuildOrder {
  terrain::Building kind = terrain::Building::kDwelling;
  std::optional<TilePos> site;  // the settlers choose if it is unset, or taken

  bool operator==(const BuildOrder&) const = default;
};

struct Composition {
  std::string title;
  std::string composer;
  int depth = 0;
  int performances = 0;

  bool operator==(const Composition&) const = default;
};

struct Anchor {
  std::string name;
  Interval window;
  bool kept = false;
};

struct ChronicleEntry {
  EntryNumber number{};
  GameTime time;
  std::int64_t day = 0;                       // counted from the settlement's founding, from 1
  sky::Season season = sky::Season::kSpring;  // the local one, or what it is like
  std::string text;
  sky::SharedValue<sky::SeasonRules> own_season;  // unset for a built-in one, to save memory

  void set_season(const sky::SeasonRules& rules) {
    season = rules.like;
    const sky::SeasonRules named{rules.id, rules.name, rules.like};
    if (!rules.id.empty() && named != sky::SeasonRules::built_in(season))
      own_season = sky::SharedValue(named);
  }
  sky::SeasonRules named_season() const {
    return own_season ? *own_season : sky::SeasonRules::built_in(season);
  }

  bool operator==(const ChronicleEntry&) const = default;
};

struct SettlementReport {
  SettlementId id{};
  std::string name;
  std::string owner;
  std::string zone_id;
  terrain::PlotId plot;
  sky::Date founded;  // in a decoded report, these two have only their time
  sky::Date as_of;
  std::int64_t day = 0;
  terrain::Goods stock;
  int population = 0;
  int beds = 0;
  int morale = 0;  // the mean

  std::vector<PlacedBuilding> buildings;
  std::vector<SettlerReport> settlers;
  std::vector<BuildOrder> queue;
  std::optional<terrain::Building> next_building;
  terrain::Goods lacking;  // for the next building
  std::vector<TilePos> clearings;

  int spirit = 0;
  SpiritTier spirit_tier = SpiritTier::kHarmony;
  bool spirit_dormant = false;
  std::string spirit_cost;

  Anchor next_anchor;
  int anchors_kept = 0;
  int anchors_missed = 0;
  int revels_held = 0;
  std::optional<RevelPhase> revel;
  std::string revel_needs;  // empty if one could begin
  std::vector<Composition> compositions;

  StreamState stream = StreamState::kFlowing;
  std::vector<ChronicleEntry> chronicle;

  std::vector<std::string> members;  // besides the owner
  std::vector<std::string> invited;
};

struct SeenSettler {
  std::string name;
  Role role = Role::kGatherer;
  Activity activity = Activity::kIdle;
  std::optional<terrain::Good> load;
  std::vector<TilePos> path;  // walked in the last tick, ending where they are
  GameTime set_out;           // when a client starts to show the walk

  bool operator==(const SeenSettler&) const = default;
};

// What has happened in one of the player's settlements.
struct Tidings {
  std::string settlement;
  bool while_away = false;
  std::int64_t left_out = 0;  // how many earlier entries were omitted
  std::vector<ChronicleEntry> entries;
};

}  // namespace almanac::play
