#include "server/colony/needs.hpp"

#include "server/colony/spirit.hpp"

namespace almanac::colony {
namespace {

using play::SpiritTier;
using terrain::Terrain;

constexpr int kDeepestFrom = 201;

}  // namespace

void decay_needs(const Life& life) {
  const auto& rules = life.rules.settlers;
  const std::int64_t point = rules.sustenance_ticks * sky::Micro::kPerUnit;
  const int tiring = life.every(rules.rest_ticks) ? 1 : 0;
  const int dulling = life.every(rules.beauty_ticks) ? 1 : 0;
  for (Settler& settler : life.colony.settlers) {
    add(settler.rest, -tiring);
    add(settler.beauty, -dulling);
    settler.appetite +=
        life.is_sheltered(settler) ? sky::Micro::kPerUnit : life.now.hunger_mult.millionths();
    for (; settler.appetite >= point; settler.appetite -= point) add(settler.sustenance, -1);
  }
}

void forage(const Life& life) {
  if (!life.every(life.rules.settlers.forage_ticks)) return;
  const int percent = felt_spirit(life) >= SpiritTier::kDispleasure
                          ? life.rules.spirit.displeased_forage_percent
                          : 100;
  for (Settler& settler : life.colony.settlers) {
    const terrain::Tile& tile = life.ground[settler.position];
    if (settler.sustenance >= life.rules.settlers.forage_below || !is_forageable(tile)) continue;
    const int found = forage_yield(life.rules.play, tile.terrain, life.now.season) * percent / 100;
    const int room = std::max(0, life.rules.play.forage_limit - settler.sustenance);
    add(settler.sustenance, std::min(std::max(found, 1), room));
  }
}

void take_in_surroundings(const Life& life) {
  const auto& rules = life.rules.music;
  const bool fog_inspires = life.now.state() == sky::State::kFog && life.every(rules.fog_ticks);
  const bool waters_inspire = life.every(rules.waterside_ticks);
  for (Settler& settler : life.colony.settlers) {
    const terrain::Tile& here = life.ground[settler.position];
    int beauty = beauty_of(life, here);

    terrain::for_each_neighbour(index_of(settler.position), [&](int index) {
      beauty = std::max(beauty, beauty_of(life, life.ground[index]));
    });
    add(settler.beauty, beauty);

    const bool forest_inspires =
        is_forest(here.terrain) &&
        life.every(here.terrain == Terrain::kYoungForest ? rules.young_forest_ticks
                                                         : rules.ancient_forest_ticks);
    add(settler.inspiration[Muse::kNature], (forest_inspires ? 1 : 0) + (fog_inspires ? 1 : 0));
    if (waters_inspire && life.ground.is_by_water(settler.position))
      add(settler.inspiration[Muse::kSolitude], 1);
  }
}

int beauty_of(const Life& life, const terrain::Tile& tile) {
  const auto& rules = life.rules.beauty;
  if (tile.feature == terrain::Feature::kGarden && tile.level == terrain::kFinished)
    return rules.garden;
  if (is_forest(tile.terrain)) {
    if (felt_spirit(life) == SpiritTier::kAnger) return 0;
    const bool is_young = tile.terrain == Terrain::kYoungForest;
    return (is_young ? rules.young_forest : rules.ancient_forest)[life.now.season];
  }
  if (!is_drinkable(tile)) return 0;
  if (tile.depth <= terrain::kMaxWadingDepth) return rules.shallow_water;
  return tile.depth < kDeepestFrom ? rules.deep_water : rules.deepest_water;
}

bool has_food_to_spare(const Life& life) {
  const auto& revels = life.rules.revels;
  const int people = life.colony.population();
  const bool is_autumn = life.now.season == sky::Season::kAutumn;
  const int for_revel = std::max(revels.food[life.now.season], people * revels.food_per_guest);
  const int for_winter = is_autumn ? people * life.rules.settlement.winter_food : 0;
  return life.colony.stock[Good::kFood] > for_revel + for_winter;
}

}  // namespace almanac::colony
