#include "server/sim/game/settlement/moods.hpp"

namespace almanac::settlement {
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

void give(const TickContext& context, Settler& settler, Mood mood) {
  const auto [value, ticks] = context.rules.moods[mood];
  if (ticks > 0)
    settler.moods[mood] = {static_cast<std::int16_t>(value), static_cast<std::int16_t>(ticks)};
}

void give_all(const TickContext& context, Mood mood) {
  for (Settler& settler : context.settlement.settlers) give(context, settler, mood);
}

void fade_moods(SettlementState& settlement) {
  for (Settler& settler : settlement.settlers) {
    for (ActiveMood& felt : settler.moods.values) {
      if (felt.ticks_left > 0 && --felt.ticks_left == 0) felt.value = 0;
    }
  }
}

void feel_weather(const TickContext& context) {
  const State state = context.now.state();
  if (state == State::kStorm) give_all(context, Mood::kShelteringFromStorm);
  if (context.now.band == sky::Band::kHot) give_all(context, Mood::kSweltering);
  for (Settler& settler : context.settlement.settlers) {
    if (state == State::kFog && settler.skills[Skill::kMusic] > context.rules.music.fog_music_above)
      give(context, settler, Mood::kMysteriousFog);
    if (context.is_sheltered(settler)) continue;
    if (context.now.falls_as(State::kRain)) give(context, settler, Mood::kCaughtInRain);
    if (context.now.falls_as(State::kSnow)) give(context, settler, Mood::kSnowCoveredLandscape);
    if (context.now.band == sky::Band::kCold) give(context, settler, Mood::kChilled);
    if (context.now.band == sky::Band::kHot && !context.ground.is_by_water(settler.position))
      give(context, settler, Mood::kParched);
  }
}

void feel_needs(const TickContext& context) {
  const auto& rules = context.rules.settlers;
  for (Settler& settler : context.settlement.settlers) {
    if (settler.sustenance < rules.hungry_below) give(context, settler, Mood::kHungry);
    if (settler.sustenance < rules.urgent_below) give(context, settler, Mood::kStarving);
    if (settler.rest < rules.urgent_below) give(context, settler, Mood::kExhausted);
    if (settler.beauty < rules.urgent_below) give(context, settler, Mood::kDrabSurroundings);
    if (settler.beauty >= rules.delighted_from) give(context, settler, Mood::kSurroundedByBeauty);
  }
}

void add_up_morale(const TickContext& context) {
  for (Settler& settler : context.settlement.settlers) {
    int morale = context.rules.morale.base;
    for (const ActiveMood& felt : settler.moods.values) morale += felt.value;
    settler.morale = std::clamp(morale, 0, kFull);
    settler.tier = tier_of(settler.morale, settler.tier, context.rules.morale);
  }
}

int mean_morale(const SettlementState& settlement) {
  int sum = settlement.population() / 2;
  for (const Settler& settler : settlement.settlers) sum += settler.morale;
  return sum / std::max(1, settlement.population());
}

}  // namespace almanac::settlement
