#include "server/sim/game/settlement/spirit.hpp"

#include "server/sim/game/settlement/moods.hpp"

namespace almanac::settlement {
namespace {

using play::SpiritTier;

void change_spirit(const TickContext& context, int change) {
  const SpiritTier before = tier_of_spirit(context.settlement.spirit, context.rules.spirit);
  add(context.settlement.spirit, change);
  const SpiritTier after = tier_of_spirit(context.settlement.spirit, context.rules.spirit);
  if (after != before)
    context.note("the forest spirit {} to {}", change > 0 ? "rose" : "calmed", sky::name(after));
}

}  // namespace

void fell(const TickContext& context, TilePos position) {
  context.ground.put(position, {});
  std::erase(context.settlement.clearings, position);
  change_spirit(context, context.rules.spirit.clearing[context.now.season]);
}

void calm_spirit_at_dawn(const TickContext& context) {
  const auto& rules = context.rules.spirit;
  change_spirit(context,
                -rules.dawn_calm[context.now.season] - context.count(terrain::Building::kGarden) *
                                                           rules.garden_calm[context.now.season]);
}

void blight_berries_at_dawn(const TickContext& context) {
  if (!context.rules.spirit.blights || felt_spirit(context) < SpiritTier::kDispleasure) return;
  for (const TilePos place : context.ground.sources()) {
    land::Thing source = context.ground.thing(place);
    source.progress = 0;
    if (good_of(source.feature) == Good::kFood) context.ground.put(place, source);
  }
}

void feel_spirit(const TickContext& context) {
  if (felt_spirit(context) == SpiritTier::kDispleasure) give_all(context, Mood::kUneasyForest);
  if (felt_spirit(context) == SpiritTier::kAnger) give_all(context, Mood::kAngryForest);
}

std::string spirit_cost(const TickContext& context) {
  if (felt_spirit(context) < SpiritTier::kDispleasure) return "";
  const bool is_angry = felt_spirit(context) == SpiritTier::kAnger;
  return fmt::format("morale {:+}, foraging {}%{}{}",
                     context.rules.moods[is_angry ? Mood::kAngryForest : Mood::kUneasyForest].value,
                     context.rules.spirit.displeased_forage_percent,
                     context.rules.spirit.blights ? ", no berries" : "",
                     is_angry ? ", no beauty in the forest" : "");
}

}  // namespace almanac::settlement
