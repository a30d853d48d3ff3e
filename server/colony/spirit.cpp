#include "server/colony/spirit.hpp"

#include "server/colony/moods.hpp"

namespace almanac::colony {
namespace {

using play::SpiritTier;

void stir(const Life& life, int change) {
  const SpiritTier before = tier_of_spirit(life.colony.spirit, life.rules.spirit);
  add(life.colony.spirit, change);
  const SpiritTier after = tier_of_spirit(life.colony.spirit, life.rules.spirit);
  if (after != before)
    life.note("the forest spirit {} to {}", change > 0 ? "rose" : "calmed", sky::name(after));
}

}  // namespace

void fell(const Life& life, TilePos position) {
  life.ground.put(position, {});
  std::erase(life.colony.clearings, position);
  stir(life, life.rules.spirit.clearing[life.now.season]);
}

void calm_spirit_at_dawn(const Life& life) {
  const auto& rules = life.rules.spirit;
  stir(life, -rules.dawn_calm[life.now.season] -
                 life.count(terrain::Building::kGarden) * rules.garden_calm[life.now.season]);
}

void feel_spirit(const Life& life) {
  if (felt_spirit(life) == SpiritTier::kDispleasure) give_all(life, Mood::kUneasyForest);
  if (felt_spirit(life) == SpiritTier::kAnger) give_all(life, Mood::kAngryForest);
}

std::string spirit_cost(const Life& life) {
  if (felt_spirit(life) < SpiritTier::kDispleasure) return "";
  const bool is_angry = felt_spirit(life) == SpiritTier::kAnger;
  return fmt::format("morale {:+}, foraging {}%{}",
                     life.rules.moods[is_angry ? Mood::kAngryForest : Mood::kUneasyForest].value,
                     life.rules.spirit.displeased_forage_percent,
                     is_angry ? ", no beauty in the forest" : "");
}

}  // namespace almanac::colony
