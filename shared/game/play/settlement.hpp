// The reports on a settlement that its members and operators receive, as plain values.
// proto/almanac/v1/settlement.proto describes each field.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/base/types/shared_value.hpp"
#include "shared/game/terrain/crop.hpp"
#include "shared/game/terrain/goods.hpp"
#include "shared/game/terrain/tile.hpp"
#include "shared/sky/time/calendar.hpp"
#include "shared/sky/time/time.hpp"

namespace almanac::play {

enum class Role { kGatherer, kBuilder, kComposer };
constexpr std::string_view noun_for(Role) { return "role"; }
enum class Skill { kMusic, kBuilding, kGathering };
constexpr std::string_view noun_for(Skill) { return "skill"; }
enum class Muse { kNature, kSolitude };
constexpr std::string_view noun_for(Muse) { return "kind of inspiration"; }
enum class MoraleTier { kInspired, kNormal, kStressed, kBreaking };
constexpr std::string_view noun_for(MoraleTier) { return "morale tier"; }
enum class SpiritTier { kHarmony, kTension, kDispleasure, kAnger };
constexpr std::string_view noun_for(SpiritTier) { return "tier of the forest spirit"; }
enum class StreamState { kFlowing, kLow, kHigh, kFrozen };
constexpr std::string_view noun_for(StreamState) { return "state of a stream"; }
enum class RevelPhase { kGathering, kPerformance, kAftermath };
constexpr std::string_view noun_for(RevelPhase) { return "phase of a revel"; }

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
  kFarming,
  kTrading,
};
constexpr std::string_view noun_for(Activity) { return "activity"; }

// How the weather touches a settler.
enum class Trait { kLovesRain, kFearsStorms, kFeelsTheCold, kHardy, kLovesSun, kLovesFog };
constexpr std::string_view noun_for(Trait) { return "trait"; }

// What an entry of the chronicle is about.
enum class Topic {
  kOther,
  kFounding,
  kSong,
  kBuilding,
  kRepair,
  kRevel,
  kNewcomer,
  kHelp,
  kHarvest,
  kGoal,
  kTrialWeathered,
  kHunger,
  kCropLoss,
  kCold,
  kIllness,
  kDamage,
  kDeparture,
  kTrade,
  kOrder,
  kEnding
};
constexpr std::string_view noun_for(Topic) { return "topic"; }

using terrain::TilePos;

enum class SettlementId : std::int64_t {};
enum class EntryNumber : std::int64_t {};

// Settlements are simulated in ticks. A tick runs when the clock reaches its end.
inline constexpr GameDuration kTick = kDay / 100;

struct TopicFacts {
  int weight = 0;             // how good or bad the news is, for a letter's best and worst
  bool is_milestone = false;  // unless the entry says otherwise
  std::string_view folded;    // if set, a season's entries are shown as one: "7 " and this
};

inline constexpr auto kTopicFacts = sky::table_of<Topic, TopicFacts>({
    {Topic::kOther, {}},
    {Topic::kFounding, {.is_milestone = true}},
    {Topic::kSong, {.weight = 1, .folded = "pieces of music were composed"}},
    {Topic::kHarvest, {.weight = 2, .folded = "days brought a harvest from the fields"}},
    {Topic::kBuilding, {.weight = 3, .is_milestone = true}},
    {Topic::kRevel, {.weight = 4}},
    {Topic::kGoal, {.weight = 5}},
    {Topic::kNewcomer, {.weight = 6, .is_milestone = true}},
    {Topic::kTrialWeathered, {.weight = 7, .is_milestone = true}},
    {Topic::kHelp, {}},
    {Topic::kRepair, {.folded = "buildings were repaired"}},
    {Topic::kCropLoss, {.weight = -1, .folded = "sowings were lost to the weather"}},
    {Topic::kCold, {.weight = -2}},
    {Topic::kHunger, {.weight = -3}},
    {Topic::kIllness, {.weight = -4}},
    {Topic::kDamage, {.weight = -5, .is_milestone = true}},
    {Topic::kDeparture, {.weight = -6, .is_milestone = true}},
    {Topic::kTrade, {.weight = 1, .folded = "traders came"}},
    {Topic::kOrder, {}},
    {Topic::kEnding, {.weight = 9, .is_milestone = true}},
});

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
  std::optional<Trait> trait;
  bool is_ill = false;
  bool is_hungry = false;
};

struct PlacedBuilding {
  terrain::Building kind = terrain::Building::kDwelling;
  TilePos position;
  int work = 0;
};

struct BuildOrder {
  terrain::Building kind = terrain::Building::kDwelling;
  std::optional<TilePos> site;  // the settlers choose if it is unset, or taken
  // Unless this is set, later orders wait while it cannot be paid for. Orders that release 0.2.0
  // stored lack it, so that their settlements' past stays as it was.
  bool gives_way = false;

  bool operator==(const BuildOrder&) const = default;
};

struct Composition {
  std::string title;
  std::string composer;
  int depth = 0;
  int performances = 0;

  bool operator==(const Composition&) const = default;
};

struct Festival {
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
  Topic topic = Topic::kOther;
  bool is_milestone = false;  // it is kept for ever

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

// How far the stock would go in the coming winter, or in what is left of this one.
struct Provisions {
  int days = 0;
  int food_days = 0;
  int firewood_days = 0;
  int food_needed = 0;
  int firewood_needed = 0;

  bool is_short() const { return std::min(food_days, firewood_days) < days; }
};

struct TrialReport {
  std::string name;
  Interval preparing;  // it strikes at the end
  int buildings = 0;
  int braced = 0;
  terrain::Goods cost;  // of bracing one
  terrain::TrialKind kind = terrain::TrialKind::kDamage;
  std::vector<TilePos> exposed;  // the buildings, or the stock, that it would harm as things stand
  bool is_ready = false;         // it would do no harm
  std::string advice;            // what it would do, and how to meet it
};

struct WareReport {
  terrain::Good good = terrain::Good::kWood;
  int amount = 0;  // in one lot
  int price = 0;   // of one lot, in food
  int lots = 0;    // that are left
};

struct TraderReport {
  bool is_here = false;
  std::optional<GameTime> arrives;  // unset if no visit falls within the forecast
  GameTime leaves;                  // or else the end of the soonest that there could be
  std::vector<WareReport> wares;    // of this visit, or of the next
};

struct GreatWorkReport {
  std::string name;
  int stages = 0;
  int stages_done = 0;
  int percent = 0;
  bool is_under_way = false;  // the stage after those is paid for
  std::string stage;          // its name
  terrain::Goods cost;
  int trials_lacking = 0;  // that must be weathered before it can begin
  int stage_percent = 0;
  terrain::Goods following_cost;

  bool is_finished() const { return stages_done == stages; }
};

struct GoalReport {
  std::string text;
  int progress = 0;
  int amount = 0;
  bool is_met = false;
  std::optional<terrain::Building> unlocks;
  terrain::Goods reward;
  bool must_wait = false;  // nothing can be done for it yet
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

  Festival next_festival;
  int festivals_kept = 0;
  int festivals_missed = 0;
  int revels_held = 0;
  std::optional<RevelPhase> revel;
  std::string revel_needs;  // empty if one could begin
  std::vector<Composition> compositions;

  StreamState stream = StreamState::kFlowing;
  std::vector<ChronicleEntry> chronicle;

  std::vector<std::string> members;  // besides the owner
  std::vector<std::string> invited;
  std::vector<TilePos> fields;
  std::string field_crop;
  std::optional<Provisions> provisions;
  std::optional<TrialReport> trial;
  std::vector<GoalReport> goals;
  sky::Table<terrain::Building, bool> locked;
  std::optional<TraderReport> trader;
  std::optional<GreatWorkReport> great_work;
  int year = 1;  // that it is living through, which sets how hard its trials and goals are
  int field_yield_percent = 100;  // of the next sowing, which is less on tired soil
  bool is_resting = false;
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
  std::vector<std::string> letter;  // its paragraphs
};

}  // namespace almanac::play
