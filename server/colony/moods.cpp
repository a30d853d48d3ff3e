#include "server/colony/moods.hpp"

namespace almanac::colony {
namespace {

using play::MoraleTier;
using sky::State;

// A tier is left only once morale is `hysteresis` beyond the figure at which it is entered.
MoraleTier tier_of(int morale, MoraleTier before, const config::MoraleSettings& rules) {
  const auto grip = [&](bool is_in) { return is_in ? rules.hysteresis : 0; };
  if (morale >= rules.inspired_from - grip(before == MoraleTier::kInspired))
    return MoraleTier::kInspired;
  if (morale <= rules.breaking_to + grip(before == MoraleTier::kBreaking))
    return MoraleTier::kBreaking;
  return morale <= rules.stressed_to + grip(before >= MoraleTier::kStressed) ? MoraleTier::kStressed
                                                                             : MoraleTier::kNormal;
}

}  // namespace

void give(const Life& life, Settler& settler, Mood mood) {
  const auto [value, ticks] = life.rules.moods[mood];
  if (ticks > 0)
    settler.moods[mood] = {static_cast<std::int16_t>(value), static_cast<std::int16_t>(ticks)};
}

void give_all(const Life& life, Mood mood) {
  for (Settler& settler : life.colony.settlers) give(life, settler, mood);
}

void fade_moods(Colony& colony) {
  for (Settler& settler : colony.settlers) {
    for (Felt& felt : settler.moods.values) {
      if (felt.ticks_left > 0 && --felt.ticks_left == 0) felt.value = 0;
    }
  }
}

void feel_weather(const Life& life) {
  const State state = life.now.state();
  if (state == State::kStorm) give_all(life, Mood::kShelteringFromStorm);
  if (life.now.band == sky::Band::kHot) give_all(life, Mood::kSweltering);
  for (Settler& settler : life.colony.settlers) {
    if (state == State::kFog && settler.skills[Skill::kMusic] > life.rules.music.fog_music_above)
      give(life, settler, Mood::kMysteriousFog);
    if (life.is_sheltered(settler)) continue;
    if (state == State::kRain) give(life, settler, Mood::kCaughtInRain);
    if (state == State::kSnow) give(life, settler, Mood::kSnowCoveredLandscape);
    if (life.now.band == sky::Band::kCold) give(life, settler, Mood::kChilled);
    if (life.now.band == sky::Band::kHot && !life.ground.is_by_water(settler.position))
      give(life, settler, Mood::kParched);
  }
}

void feel_needs(const Life& life) {
  const auto& rules = life.rules.settlers;
  for (Settler& settler : life.colony.settlers) {
    if (settler.sustenance < rules.hungry_below) give(life, settler, Mood::kHungry);
    if (settler.sustenance < rules.urgent_below) give(life, settler, Mood::kStarving);
    if (settler.rest < rules.urgent_below) give(life, settler, Mood::kExhausted);
    if (settler.beauty < rules.urgent_below) give(life, settler, Mood::kDrabSurroundings);
    if (settler.beauty >= rules.delighted_from) give(life, settler, Mood::kSurroundedByBeauty);
  }
}

void add_up_morale(const Life& life) {
  for (Settler& settler : life.colony.settlers) {
    int morale = life.rules.morale.base;
    for (const Felt& felt : settler.moods.values) morale += felt.value;
    settler.morale = std::clamp(morale, 0, kFull);
    settler.tier = tier_of(settler.morale, settler.tier, life.rules.morale);
  }
}

int mean_morale(const Colony& colony) {
  int sum = colony.population() / 2;
  for (const Settler& settler : colony.settlers) sum += settler.morale;
  return sum / std::max(1, colony.population());
}

}  // namespace almanac::colony
