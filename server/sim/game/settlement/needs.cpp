#include "server/sim/game/settlement/needs.hpp"

#include "server/sim/game/settlement/spirit.hpp"

namespace almanac::settlement {
namespace {

using play::SpiritTier;
using terrain::Terrain;

constexpr int kDeepestFrom = 201;

}  // namespace

void decay_needs(const TickContext& context) {
  const auto& rules = context.rules.settlers;
  const std::int64_t point = rules.sustenance_ticks * sky::Micro::kPerUnit;
  const int tiring = context.every(rules.rest_ticks) ? 1 : 0;
  const int dulling = context.every(rules.beauty_ticks) ? 1 : 0;
  for (Settler& settler : context.settlement.settlers) {
    add(settler.rest, -tiring);
    add(settler.beauty, -dulling);
    settler.appetite +=
        context.is_sheltered(settler) ? sky::Micro::kPerUnit : context.now.hunger_mult.millionths();
    for (; settler.appetite >= point; settler.appetite -= point) add(settler.sustenance, -1);
  }
}

void forage(const TickContext& context) {
  if (!context.every(context.rules.settlers.forage_ticks)) return;
  const int percent = felt_spirit(context) >= SpiritTier::kDispleasure
                          ? context.rules.spirit.displeased_forage_percent
                          : 100;
  for (Settler& settler : context.settlement.settlers) {
    const terrain::Tile& tile = context.ground[settler.position];
    if (settler.sustenance >= context.rules.settlers.forage_below || !is_forageable(tile)) continue;
    const int found =
        forage_yield(context.rules.play, tile.terrain, context.now.season) * percent / 100;
    const int room = std::max(0, context.rules.play.forage_limit - settler.sustenance);
    add(settler.sustenance, std::min(std::max(found, 1), room));
  }
}

void take_in_surroundings(const TickContext& context) {
  const auto& rules = context.rules.music;
  const bool fog_inspires =
      context.now.state() == sky::State::kFog && context.every(rules.fog_ticks);
  const bool waters_inspire = context.every(rules.waterside_ticks);
  for (Settler& settler : context.settlement.settlers) {
    const terrain::Tile& here = context.ground[settler.position];
    int beauty = beauty_of(context, here);

    terrain::for_each_neighbour(index_of(settler.position), [&](int index) {
      beauty = std::max(beauty, beauty_of(context, context.ground[index]));
    });
    add(settler.beauty, beauty);

    const bool forest_inspires =
        is_forest(here.terrain) &&
        context.every(here.terrain == Terrain::kYoungForest ? rules.young_forest_ticks
                                                            : rules.ancient_forest_ticks);
    add(settler.inspiration[Muse::kNature], (forest_inspires ? 1 : 0) + (fog_inspires ? 1 : 0));
    if (waters_inspire && context.ground.is_by_water(settler.position))
      add(settler.inspiration[Muse::kSolitude], 1);
  }
}

int beauty_of(const TickContext& context, const terrain::Tile& tile) {
  const auto& rules = context.rules.beauty;
  if (tile.feature == terrain::Feature::kGarden && tile.level == terrain::kFinished)
    return rules.garden;
  if (is_forest(tile.terrain)) {
    if (felt_spirit(context) == SpiritTier::kAnger) return 0;
    const bool is_young = tile.terrain == Terrain::kYoungForest;
    return (is_young ? rules.young_forest : rules.ancient_forest)[context.now.season];
  }
  if (!is_drinkable(tile)) return 0;
  if (tile.depth <= terrain::kMaxWadingDepth) return rules.shallow_water;
  return tile.depth < kDeepestFrom ? rules.deep_water : rules.deepest_water;
}

bool has_food_to_spare(const TickContext& context) {
  const auto& revels = context.rules.revels;
  const int people = context.settlement.population();
  const bool is_autumn = context.now.season_like() == sky::Season::kAutumn;
  const int for_revel = std::max(revels.food[context.now.season], people * revels.food_per_guest);
  const int for_winter = is_autumn ? people * context.rules.settlement.winter_food : 0;
  return context.settlement.stock[Good::kFood] > for_revel + for_winter;
}

}  // namespace almanac::settlement
