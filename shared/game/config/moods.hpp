// Every mood that a settler can have: its world-file key, its display text and its default values.
#pragma once

#include "shared/base/types/enums.hpp"
#include "shared/base/types/table.hpp"
#include "shared/sky/time/calendar.hpp"

namespace almanac::config {

// In the order of kMoodFacts.
enum class Mood {
  kCaughtInRain,
  kSnowCoveredLandscape,
  kShelteringFromStorm,
  kMysteriousFog,
  kChilled,
  kSweltering,
  kSpringAwakening,
  kSummerVigor,
  kAutumnMelancholy,
  kWinterReflection,
  kFirstSpring,
  kFirstSummer,
  kFirstAutumn,
  kFirstWinter,
  kSeasonsEnd,
  kMissedAwakeningRevel,
  kMissedRadianceFestival,
  kMissedHarvestGathering,
  kMissedStillnessVigil,
  kAwedByAncientGrove,
  kSparseFeast,
  kMerryRevel,
  kFineRevel,
  kHungry,
  kStarving,
  kExhausted,
  kParched,
  kSleptOutdoors,
  kDrabSurroundings,
  kSurroundedByBeauty,
  kUneasyForest,
  kAngryForest,
  kInTheirElement,
  kUnderTheWeather,
  kColdHearth,
  kIll,
  kMissingAFriend,
  kProud,
};

struct MoodRule {
  int value = 0;
  int ticks = 0;

  bool operator==(const MoodRule&) const = default;
};

struct MoodFacts {
  std::string_view key;
  std::string_view label;
  std::string_view cause;
  MoodRule usual;
};

inline constexpr auto kMoodFacts = std::to_array<MoodFacts>({
    {"caught_in_rain", "Caught in rain", "out in the rain", {-1, 50}},
    {"snow_covered_landscape", "Snow-covered landscape", "out in the snow", {2, 50}},
    {"sheltering_from_storm", "Sheltering from storm", "a storm", {0, 50}},
    {"mysterious_fog", "Mysterious fog", "a musician in fog", {1, 50}},
    {"chilled", "Chilled", "out in the cold", {-2, 50}},
    {"sweltering", "Sweltering", "the heat", {-1, 50}},
    {"spring_awakening", "Spring Awakening", "the season", {2, 100}},
    {"summer_vigor", "Summer Vigor", "the season", {1, 100}},
    {"autumn_melancholy", "Autumn Melancholy", "the season", {-1, 100}},
    {"winter_reflection", "Winter Reflection", "the season", {0, 100}},
    {"first_spring", "First Spring", "the season's first day", {3, 50}},
    {"first_summer", "First Summer", "the season's first day", {3, 50}},
    {"first_autumn", "First Autumn", "the season's first day", {3, 50}},
    {"first_winter", "First Winter", "the season's first day", {3, 50}},
    {"seasons_end", "Season's End", "the season's last days", {-1, 30}},
    {"missed_awakening_revel", "Missed Awakening Revel", "no revel in mid-spring", {-2, 150}},
    {"missed_radiance_festival", "Missed Radiance Festival", "no revel in midsummer", {-2, 150}},
    {"missed_harvest_gathering", "Missed Harvest Gathering", "no revel in mid-autumn", {-2, 150}},
    {"missed_stillness_vigil", "Missed Stillness Vigil", "no revel in midwinter", {-2, 150}},
    {"awed_by_ancient_grove", "Awed by ancient grove", "a first step among old trees", {2, 200}},
    {"sparse_feast", "Sparse feast", "too little food at a revel", {-3, 100}},
    {"merry_revel", "Merry revel", "a revel", {3, 200}},
    {"fine_revel", "Fine revel", "a full table and deep new music", {5, 300}},
    {"hungry", "Hungry", "too little food in stock", {-6, 10}},
    {"starving", "Starving", "nothing to eat", {-8, 10}},
    {"exhausted", "Exhausted", "too little rest", {-4, 10}},
    {"parched", "Parched", "out in the heat, away from water", {-3, 50}},
    {"slept_outdoors", "Slept outdoors", "no bed in a dwelling", {-3, 100}},
    {"drab_surroundings", "Drab surroundings", "too few trees, waters or gardens", {-3, 10}},
    {"surrounded_by_beauty", "Surrounded by beauty", "trees, water and gardens", {2, 10}},
    {"uneasy_forest", "Uneasy forest", "the forest spirit's displeasure", {-3, 10}},
    {"angry_forest", "Angry forest", "the forest spirit's anger", {-7, 10}},
    // These last no ticks, and so do nothing, unless a world file gives them some.
    {"in_their_element", "In their element", "weather that suits their nature", {3, 0}},
    {"under_the_weather", "Under the weather", "weather that goes against their nature", {-4, 0}},
    {"cold_hearth", "Cold hearth", "no firewood, or no bed, in the cold", {-5, 0}},
    {"ill", "Ill", "too long hungry or cold", {-6, 0}},
    {"missing_a_friend", "Missing a friend", "a settler has left", {-3, 0}},
    {"proud", "Proud", "a goal met", {3, 0}},
});

}  // namespace almanac::config

template <>
struct almanac::sky::Names<almanac::config::Mood> {
  static constexpr std::string_view kWhat = "mood";
  static constexpr auto kNames = [] {
    std::array<std::string_view, config::kMoodFacts.size()> keys;
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = config::kMoodFacts[i].key;
    return keys;
  }();
};

namespace almanac::config {

constexpr const MoodFacts& facts_of(Mood mood) {
  return kMoodFacts[static_cast<std::size_t>(mood)];
}

inline constexpr sky::Table<sky::Season, Mood> kMoodOfSeason{
    {Mood::kSpringAwakening, Mood::kSummerVigor, Mood::kAutumnMelancholy, Mood::kWinterReflection}};
inline constexpr sky::Table<sky::Season, Mood> kMoodOfFirstDay{
    {Mood::kFirstSpring, Mood::kFirstSummer, Mood::kFirstAutumn, Mood::kFirstWinter}};
inline constexpr sky::Table<sky::Season, Mood> kMoodOfMissedFestival{
    {Mood::kMissedAwakeningRevel, Mood::kMissedRadianceFestival, Mood::kMissedHarvestGathering,
     Mood::kMissedStillnessVigil}};

inline constexpr auto kDefaultMoods = [] {
  sky::Table<Mood, MoodRule> rules;
  for (const Mood mood : sky::kAll<Mood>) rules[mood] = facts_of(mood).usual;
  return rules;
}();

}  // namespace almanac::config
