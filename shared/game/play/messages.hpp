// The messages between a player and the server, as plain values.
// proto/almanac/v1/play_service.proto describes each field.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/game/play/settlement.hpp"
#include "shared/game/terrain/goods.hpp"
#include "shared/game/terrain/tile.hpp"
#include "shared/sky/queries/lightning.hpp"
#include "shared/sky/queries/sky.hpp"
#include "shared/sky/time/pace.hpp"

namespace almanac::play {

enum class InputNumber : std::int64_t {};

enum class Verb {
  kLook,
  kStep,
  kDrink,
  kEat,
  kForage,
  kGather,
  kPlant,
  kHarvest,
  kLightFire,
  kSay,
  kSleep,
  kWait,
  kWaitForWeather,
  kWake,
  kFound,
  kBuild,
  kClear,
  kStore,
  kQueue,
  kUnqueue,
  kAssign,
  kMark,
  kUnmark,
  kRevel,
  kWho,
  kShout,
  kInvite,
  kJoin,
  kLeave,
  kExpel,
  kGive,
  kCover,
  kWater,
  kBrace,
  kFarm,
  kFallow,
  kIdle,
  kBuy,
  kHandOver,
};
constexpr std::string_view noun_for(Verb) { return "verb"; }

// An order to the player's settlement, which works at any distance.
constexpr bool is_order(Verb verb) {
  return verb == Verb::kQueue || verb == Verb::kUnqueue || verb == Verb::kAssign ||
         verb == Verb::kMark || verb == Verb::kUnmark || verb == Verb::kRevel ||
         verb == Verb::kFarm || verb == Verb::kFallow || verb == Verb::kBuy;
}

enum class Rest { kAwake, kAsleep, kWaiting };
constexpr std::string_view noun_for(Rest) { return "rest"; }

// What a player has done at least once, so that a client knows which hint to give.
enum class Deed {
  kDrank,
  kAte,
  kGathered,
  kPlanted,
  kHarvested,
  kLitFire,
  kFounded,
  kBuiltDwelling,
  kRested,
  kBuiltMore,
  kSteered,
};
constexpr std::string_view noun_for(Deed) { return "deed"; }

using Deeds = sky::Table<Deed, bool>;

inline constexpr std::size_t kMaxQueuedInputs = 8;
inline constexpr std::size_t kMostNeighbours = 32;
inline constexpr int kGivingReach = 3;  // tiles

struct Input {
  Verb verb = Verb::kLook;
  InputNumber number{};
  std::optional<terrain::Direction> direction;
  std::optional<TilePos> target;
  std::optional<terrain::Building> building;
  std::string text;
  std::optional<Role> role;
  std::optional<int> count;
  std::optional<terrain::Good> good;
  std::string crop;
};

struct Outcome {
  InputNumber number{};
  std::optional<Reason> refused;
  std::string text;
  bool unfinished = false;  // a building needs more work
};

struct SettlementView {
  std::string name;
  std::string owner;
  bool is_yours = false;
  terrain::Goods stock;  // only if it is yours

  bool operator==(const SettlementView&) const = default;
};

struct Self {
  TilePos position;
  double thirst = 0;  // each from 0, which is empty, to 100
  double hunger = 0;
  double stamina = 0;
  sky::Exposure exposure;  // after shelter and fire
  bool sheltered = false;
  bool warmed = false;
  terrain::Goods pack;
  terrain::Gait gait;
  int sight = 0;
  int earshot = 0;
  Rest rest = Rest::kAwake;
  int others_awake = 0;    // awake players that this resting player waits for
  int others_resting = 0;  // resting players who wait for this awake player
  std::optional<double> crop_growth;
  std::optional<SettlementView> settlement;  // the one that the player stands in
  std::optional<TilePos> home;
  std::optional<TilePos> free_glade;
  Deeds deeds;
  std::vector<std::string> resting_names;  // a few of others_resting
  std::vector<std::string> invitations;    // from settlements
  std::string crop_kind;                   // of the crop that crop_growth is for

  bool operator==(const Self&) const = default;
};

struct OtherPlayer {
  std::string name;
  TilePos position;
  Rest rest = Rest::kAwake;

  bool operator==(const OtherPlayer&) const = default;
};

// Stands for one neighbour within one stream, and is below kMostNeighbours.
enum class NeighbourId : std::uint8_t {};

struct NeighbourChanges {
  std::vector<std::pair<NeighbourId, OtherPlayer>> arrived;
  std::vector<std::pair<NeighbourId, TilePos>> moved;  // by how much
  std::vector<NeighbourId> left;

  bool empty() const { return arrived.empty() && moved.empty() && left.empty(); }
};

struct Online {
  std::vector<OtherPlayer> players;
  int count = 0;  // with those who are not listed
};

// Speech or, if `speaker` is empty, a notice of something that has happened to the player.
struct Remark {
  std::string speaker;
  std::string text;
  bool is_shouted = false;
};

struct SeenTile {
  TilePos position;
  terrain::Tile tile;
};

struct SkyFrame {
  sky::Sky sky;
  sky::Pace pace;
  std::string world_id;
  Epoch epoch{};
  bool needs_calendar = false;  // as decoded, its dates lack the world's own calendar
};

// The rules that a client needs. Sent once, and again when they change.
struct Terms {
  std::string name;
  terrain::MapSize map;
  sky::Table<terrain::Building, terrain::Goods> costs;
  int fire_wood = 0;
  bool skips = false;
  sky::Table<terrain::Building, bool> offered;
  std::vector<terrain::CropKind> crops;
  bool has_fields = false;
  bool sleeps_by_day = true;
  bool rest_drains = false;
  std::string aim;
  int work_stamina = 0;
  bool berries_keep = true;
};

// Harms of one kind that are this close together make one warning.
inline constexpr GameDuration kOneSpellOfHarm = 10 * kHour;

// A skip of time stops this long before a harm that a player has been warned of.
inline constexpr GameDuration kTimeToAct = 2 * kHour;

struct Threat {
  terrain::Harm harm = terrain::Harm::kFrost;
  GameTime time;
  std::string subject;  // a kind of crop, a settler or a trial
  int count = 0;
  TilePos position;
  std::string text;

  bool operator==(const Threat&) const = default;
};

// What is coming to a player's crops and settlements.
struct Prospects {
  int forecast_hours = 72;
  std::vector<Threat> warnings;  // the soonest first

  bool operator==(const Prospects&) const = default;
};

// What would become of a crop that was planted here and now, and covered and watered as it needed.
struct Sowing {
  std::string crop;
  std::optional<GameTime> ripens;
  std::optional<terrain::Harm> harm;  // the first that it needs a cover for
  GameTime harmed;
  double growth = 0;  // at the forecast's end
  std::string text;
  int food = 0;  // that it would give on this soil
};

// An optional part that is not set has not changed.
struct Update {
  InputNumber applied{};
  std::vector<Outcome> outcomes;
  std::optional<Terms> terms;
  Self self;
  std::optional<SkyFrame> sky;
  std::vector<SeenTile> tiles;
  std::vector<sky::Strike> strikes;  // every upcoming strike in sight
  std::vector<Remark> remarks;
  std::optional<std::vector<SeenSettler>> settlers;
  std::optional<SettlementReport> settlement;
  std::vector<Tidings> tidings;
  NeighbourChanges neighbours;
  std::optional<Online> online;
  std::optional<Prospects> prospects;
  std::vector<Sowing> sowings;
};

}  // namespace almanac::play
