// The game's half of a world file, as plain values with the defaults for what it leaves out.
// Members are named as the keys, which docs/keys.md describes.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "shared/game/config/play_settings.hpp"
#include "shared/game/config/settlement_settings.hpp"
#include "shared/game/config/stakes_settings.hpp"
#include "shared/sky/config/settings.hpp"

namespace almanac::config {

struct GameSettings {
  std::map<std::string, Ground> grounds;  // of each biome
  LandSettings land;
  FarmingSettings farming;
  PlaySettings play;
  SettlementSettings settlement;
  SettlerSettings settlers;
  MoraleSettings morale;
  sky::Table<Mood, MoodRule> moods = kDefaultMoods;
  BeautySettings beauty;
  MusicSettings music;
  SpiritSettings spirit;
  RevelSettings revels;
  WaterSettings water;
  std::vector<terrain::CropKind> crops;  // never empty once read
  HardshipSettings hardship;
  std::vector<Trial> trials;
  std::vector<Find> finds;
  std::vector<Goal> goals;
  TraderSettings trader;
  GreatWorkSettings great_work;

  bool operator==(const GameSettings&) const = default;
};

// The settings must come from a reader of world_file.hpp in this folder.
const GameSettings& game_of(const Extension& extension);
GameSettings& game_of(Settings& settings);
inline const GameSettings& game_of(const Settings& settings) {
  return game_of(*settings.extension);
}

// Whether a new settlement can build it.
inline bool is_known(const GameSettings& settings, terrain::Building building) {
  if (facts_of(building).has_stages) return !settings.great_work.stages.empty();
  return !facts_of(building).needs_unlocking ||
         std::ranges::count(settings.settlement.known, building) > 0;
}

// Whether the building exists in this world: from the start, or once a goal has unlocked it.
inline bool offers(const GameSettings& settings, terrain::Building building) {
  return is_known(settings, building) ||
         std::ranges::count(settings.goals, building, &Goal::unlocks) > 0;
}

inline bool has_own_crops(const GameSettings& settings) {
  return !std::ranges::all_of(settings.crops, &terrain::CropKind::is_plain);
}

// Whether the rules can do any harm that a player could be warned of.
inline bool has_stakes(const GameSettings& settings) {
  return has_own_crops(settings) || !settings.trials.empty() ||
         settings.hardship != HardshipSettings();
}

}  // namespace almanac::config
