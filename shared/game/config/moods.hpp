// Every mood that a settler can have: its world-file key, its display text and its default values.
#pragma once

#include "shared/base/types/enums.hpp"
#include "shared/base/types/table.hpp"
#include "shared/sky/time/calendar.hpp"

namespace almanac::config {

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
constexpr std::string_view noun_for(Mood) { return "mood"; }

struct MoodRule {
  int value = 0;
  int ticks = 0;

  bool operator==(const MoodRule&) const = default;
};

struct MoodFacts {
  std::string_view label;
  std::string_view cause;
  MoodRule usual;
};

inline constexpr auto kMoodFacts = sky::table_of<Mood, MoodFacts>({
    {Mood::kCaughtInRain, {"Caught in rain", "out in the rain", {-1, 50}}},
    {Mood::kSnowCoveredLandscape, {"Snow-covered landscape", "out in the snow", {2, 50}}},
    {Mood::kShelteringFromStorm, {"Sheltering from storm", "a storm", {0, 50}}},
    {Mood::kMysteriousFog, {"Mysterious fog", "a musician in fog", {1, 50}}},
    {Mood::kChilled, {"Chilled", "out in the cold", {-2, 50}}},
    {Mood::kSweltering, {"Sweltering", "the heat", {-1, 50}}},
    {Mood::kSpringAwakening, {"Spring Awakening", "the season", {2, 100}}},
    {Mood::kSummerVigor, {"Summer Vigor", "the season", {1, 100}}},
    {Mood::kAutumnMelancholy, {"Autumn Melancholy", "the season", {-1, 100}}},
    {Mood::kWinterReflection, {"Winter Reflection", "the season", {0, 100}}},
    {Mood::kFirstSpring, {"First Spring", "the season's first day", {3, 50}}},
    {Mood::kFirstSummer, {"First Summer", "the season's first day", {3, 50}}},
    {Mood::kFirstAutumn, {"First Autumn", "the season's first day", {3, 50}}},
    {Mood::kFirstWinter, {"First Winter", "the season's first day", {3, 50}}},
    {Mood::kSeasonsEnd, {"Season's End", "the season's last days", {-1, 30}}},
    {Mood::kMissedAwakeningRevel, {"Missed Awakening Revel", "no revel in mid-spring", {-2, 150}}},
    {Mood::kMissedRadianceFestival,
     {"Missed Radiance Festival", "no revel in midsummer", {-2, 150}}},
    {Mood::kMissedHarvestGathering,
     {"Missed Harvest Gathering", "no revel in mid-autumn", {-2, 150}}},
    {Mood::kMissedStillnessVigil, {"Missed Stillness Vigil", "no revel in midwinter", {-2, 150}}},
    {Mood::kAwedByAncientGrove,
     {"Awed by ancient grove", "a first step among old trees", {2, 200}}},
    {Mood::kSparseFeast, {"Sparse feast", "too little food at a revel", {-3, 100}}},
    {Mood::kMerryRevel, {"Merry revel", "a revel", {3, 200}}},
    {Mood::kFineRevel, {"Fine revel", "a full table and deep new music", {5, 300}}},
    {Mood::kHungry, {"Hungry", "too long since a meal", {-6, 10}}},
    {Mood::kStarving, {"Starving", "nothing to eat", {-8, 10}}},
    {Mood::kExhausted, {"Exhausted", "too little rest", {-4, 10}}},
    {Mood::kParched, {"Parched", "out in the heat, away from water", {-3, 50}}},
    {Mood::kSleptOutdoors, {"Slept outdoors", "no bed in a dwelling", {-3, 100}}},
    {Mood::kDrabSurroundings, {"Drab surroundings", "too few trees, waters or gardens", {-3, 10}}},
    {Mood::kSurroundedByBeauty, {"Surrounded by beauty", "trees, water and gardens", {2, 10}}},
    {Mood::kUneasyForest, {"Uneasy forest", "the forest spirit's displeasure", {-3, 10}}},
    {Mood::kAngryForest, {"Angry forest", "the forest spirit's anger", {-7, 10}}},
    // These last no ticks, and so do nothing, unless a world file gives them some.
    {Mood::kInTheirElement, {"In their element", "weather that suits their nature", {3, 0}}},
    {Mood::kUnderTheWeather,
     {"Under the weather", "weather that goes against their nature", {-4, 0}}},
    {Mood::kColdHearth, {"Cold hearth", "no firewood, or no bed, in the cold", {-5, 0}}},
    {Mood::kIll, {"Ill", "too long hungry or cold", {-6, 0}}},
    {Mood::kMissingAFriend, {"Missing a friend", "a settler has left", {-3, 0}}},
    {Mood::kProud, {"Proud", "a goal met", {3, 0}}},
});

constexpr const MoodFacts& facts_of(Mood mood) { return kMoodFacts[mood]; }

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
