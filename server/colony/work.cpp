#include "server/colony/work.hpp"

#include "server/colony/choices.hpp"
#include "server/colony/moods.hpp"
#include "server/colony/music.hpp"
#include "server/colony/people.hpp"
#include "server/colony/plans.hpp"
#include "server/colony/spirit.hpp"

namespace almanac::colony {
namespace {

// Then they look for work again.
constexpr int kLeisureTicks = 6;

// Each function below gives true when the task is over.

bool walk(const Life& life, Settler& settler, Trail& trail) {
  const bool was_cut_off = !life.ground.can_reach(settler.position);
  const std::int64_t pace =
      life.rules.settlers.tiles_per_tick * life.now.movement_mult.millionths();
  auto steps = (pace + sky::Micro::kPerUnit / 2) / sky::Micro::kPerUnit;
  const auto path = life.ground.path(settler.position, settler.task.place);
  for (const int index : path) {
    const TilePos next = tile_at(life.ground.record().id, index);
    steps -= step_cost(life.ground[next], true);
    if (steps < 0 && trail.size() > 1) break;
    trail.push_back(settler.position = next);
    if (life.ground[next].terrain == terrain::Terrain::kAncientForest &&
        !std::exchange(settler.has_seen_grove, true))
      give(life, settler, Mood::kAwedByAncientGrove);
  }
  if (was_cut_off && life.ground.can_reach(settler.position))
    life.note("{} was cut off by the water, and swam back", settler.name);
  return path.empty();
}

bool eat(const Life& life, Settler& settler) {
  int& food = life.colony.stock[Good::kFood];
  if (food == 0) return true;
  --food;
  add(settler.sustenance, life.rules.settlers.meal);
  return true;
}

bool rest(const Life& life, Settler& settler) {
  const terrain::Tile& tile = life.ground[settler.position];
  const bool is_in_bed = tile.feature == terrain::Feature::kDwelling && gives_shelter(tile) &&
                         std::cmp_less(life.number_of(settler), life.beds());
  const auto& rules = life.rules.settlers;
  add(settler.rest, is_in_bed ? rules.rest_in_bed : rules.rest_outdoors);
  if (!is_in_bed) give(life, settler, Mood::kSleptOutdoors);
  return settler.rest == kFull && !is_night(life);
}

bool toil(const Life& life, Settler& settler) {
  settler.task.progress += work_per_tick(life, settler, Skill::kGathering);
  if (settler.task.progress < life.rules.settlers.task_work) return false;
  learn(life, settler, Skill::kGathering, life.rules.settlers.gathering_experience);
  return true;
}

bool gather(const Life& life, Settler& settler) {
  if (life.ground[settler.position].level == 0) return true;
  if (!toil(life, settler)) return false;
  land::Thing source = life.ground.thing(settler.position);
  settler.load = good_of(source.feature);
  settler.load_amount = std::min(life.rules.play.gather_yield, static_cast<int>(source.progress));
  source.progress -= settler.load_amount;
  life.ground.put(settler.position, source);
  return true;
}

bool clear(const Life& life, Settler& settler) {
  if (std::ranges::count(life.colony.clearings, settler.position) == 0) return true;
  if (!toil(life, settler)) return false;
  fell(life, settler.position);
  settler.load = Good::kWood;
  settler.load_amount = life.rules.play.clearing_wood;
  return true;
}

bool build(const Life& life, Settler& settler) {
  const TilePos site = settler.position;
  if (life.ground[site].level == terrain::kFinished) return true;
  if (!raise(life, site, work_per_tick(life, settler, Skill::kBuilding))) return false;
  for (Settler& each : life.colony.settlers) {
    if (each.task.activity != Activity::kBuilding || each.position != site) continue;
    learn(life, each, Skill::kBuilding, life.rules.settlers.building_experience);
  }
  return true;
}

bool act(const Life& life, Settler& settler) {
  switch (settler.task.activity) {
    case Activity::kEating:
      return eat(life, settler);
    case Activity::kResting:
      return rest(life, settler);
    case Activity::kGathering:
      return gather(life, settler);
    case Activity::kHauling:
      add_stock(life.colony, settler.load, std::exchange(settler.load_amount, 0));
      return true;
    case Activity::kClearing:
      return clear(life, settler);
    case Activity::kBuilding:
      return build(life, settler);
    case Activity::kComposing:
      return compose(life, settler);
    case Activity::kStrolling:
    case Activity::kSheltering:
      return ++settler.task.progress >= kLeisureTicks;
    default:
      return false;
  }
}

}  // namespace

void carry_on(const Life& life, Settler& settler, Trail& trail) {
  trail.assign(1, settler.position);
  Task& task = settler.task;
  const bool is_over =
      !life.ground.can_reach(task.place) ||
      (settler.position == task.place ? act(life, settler) : walk(life, settler, trail));
  if (is_over) task = {.place = settler.position};
}

}  // namespace almanac::colony
