#include "server/sim/game/settlement/work.hpp"

#include "server/sim/game/settlement/choices.hpp"
#include "server/sim/game/settlement/fields.hpp"
#include "server/sim/game/settlement/moods.hpp"
#include "server/sim/game/settlement/music.hpp"
#include "server/sim/game/settlement/people.hpp"
#include "server/sim/game/settlement/plans.hpp"
#include "server/sim/game/settlement/spirit.hpp"
#include "server/sim/game/settlement/trials.hpp"
#include "shared/sky/queries/snow.hpp"

namespace almanac::settlement {
namespace {

// How long a settler strolls or shelters before looking for work again.
constexpr int kLeisureTicks = 6;
constexpr int kWorkPerBracing = 40;  // what a settler does for one of a player's rounds

// Each function below returns true when the task is over.

bool walk(const TickContext& context, Settler& settler, Trail& trail) {
  const bool was_cut_off = !context.ground.can_reach(settler.position);
  sky::Micro speed = context.now.movement_mult;
  if (const auto& rules = context.rules.play; rules.snow_halves_speed_cm > 0)
    speed = speed * speed_in_snow(rules, snow_depth_cm(context.timeline, context.zone,
                                                       context.now.date.time));
  const std::int64_t pace = context.rules.settlers.tiles_per_tick * speed.millionths();
  auto steps = (pace + sky::Micro::kPerUnit / 2) / sky::Micro::kPerUnit;
  const auto path = context.ground.path(settler.position, settler.task.place);
  for (const int index : path) {
    const TilePos next = tile_at(context.ground.record().id, index);
    steps -= step_cost(context.ground[next], true);
    if (steps < 0 && trail.size() > 1) break;
    trail.push_back(settler.position = next);
    if (context.ground[next].terrain == terrain::Terrain::kAncientForest &&
        !std::exchange(settler.has_seen_grove, true))
      give(context, settler, Mood::kAwedByAncientGrove);
  }
  if (was_cut_off && context.ground.can_reach(settler.position))
    context.note("{} was cut off by the water, and swam back", settler.name);
  return path.empty();
}

bool eat(const TickContext& context, Settler& settler) {
  int& food = context.settlement.stock[Good::kFood];
  if (food == 0) return true;
  --food;
  add(settler.sustenance, context.rules.settlers.meal);
  return true;
}

bool rest(const TickContext& context, Settler& settler) {
  const terrain::Tile& tile = context.ground[settler.position];
  const bool is_in_bed = tile.feature == terrain::Feature::kDwelling && gives_shelter(tile) &&
                         std::cmp_less(context.number_of(settler), context.beds());
  const auto& rules = context.rules.settlers;
  add(settler.rest, is_in_bed ? rules.rest_in_bed : rules.rest_outdoors);
  if (!is_in_bed) give(context, settler, Mood::kSleptOutdoors);
  return settler.rest == kFull && !is_night(context);
}

bool add_gathering_work(const TickContext& context, Settler& settler) {
  settler.task.progress += work_per_tick(context, settler, Skill::kGathering);
  if (settler.task.progress < context.rules.settlers.task_work) return false;
  learn(context, settler, Skill::kGathering, context.rules.settlers.gathering_experience);
  return true;
}

bool gather(const TickContext& context, Settler& settler) {
  if (context.ground[settler.position].level == 0) return true;
  if (!add_gathering_work(context, settler)) return false;
  land::Thing source = context.ground.thing(settler.position);
  settler.load = good_of(source.feature);
  settler.load_amount =
      std::min(context.rules.play.gather_yield, static_cast<int>(source.progress));
  source.progress -= settler.load_amount;
  context.ground.put(settler.position, source);
  return true;
}

bool clear(const TickContext& context, Settler& settler) {
  if (std::ranges::count(context.settlement.clearings, settler.position) == 0) return true;
  if (!add_gathering_work(context, settler)) return false;
  fell(context, settler.position);
  settler.load = Good::kWood;
  settler.load_amount = context.rules.play.clearing_wood;
  return true;
}

bool farm(const TickContext& context, Settler& settler) {
  if (!needs_work(context, settler.position)) return true;
  settler.task.progress += work_per_tick(context, settler, Skill::kGathering);
  if (settler.task.progress < context.rules.farming.field_work) return false;
  work_field(context, settler);
  return true;
}

bool help_to_brace(const TickContext& context, Settler& settler) {
  const auto trial = half_braced(context) == settler.position ? next_trial(context) : std::nullopt;
  if (!trial) return true;
  settler.task.progress += work_per_tick(context, settler, Skill::kBuilding);
  if (settler.task.progress < kWorkPerBracing) return false;
  brace(context, settler.position, *trial->rules);
  return true;
}

bool build(const TickContext& context, Settler& settler) {
  const TilePos site = settler.position;
  // A trial may have taken the building away.
  if (!is_building(context.ground[site].feature)) return true;
  if (context.ground[site].level == terrain::kFinished) return help_to_brace(context, settler);
  if (!raise(context, site, work_per_tick(context, settler, Skill::kBuilding))) return false;
  for (Settler& each : context.settlement.settlers) {
    if (each.task.activity != Activity::kBuilding || each.position != site) continue;
    learn(context, each, Skill::kBuilding, context.rules.settlers.building_experience);
  }
  return true;
}

bool act(const TickContext& context, Settler& settler) {
  switch (settler.task.activity) {
    case Activity::kEating:
      return eat(context, settler);
    case Activity::kResting:
      return rest(context, settler);
    case Activity::kGathering:
      return gather(context, settler);
    case Activity::kHauling:
      add_stock(context.settlement, settler.load, std::exchange(settler.load_amount, 0));
      return true;
    case Activity::kClearing:
      return clear(context, settler);
    case Activity::kFarming:
      return farm(context, settler);
    case Activity::kBuilding:
      return build(context, settler);
    case Activity::kComposing:
      return compose(context, settler);
    case Activity::kStrolling:
    case Activity::kSheltering:
      return ++settler.task.progress >= kLeisureTicks;
    default:
      return false;
  }
}

}  // namespace

void perform_task(const TickContext& context, Settler& settler, Trail& trail) {
  trail.assign(1, settler.position);
  Task& task = settler.task;
  const bool is_over =
      !context.ground.can_reach(task.place) ||
      (settler.position == task.place ? act(context, settler) : walk(context, settler, trail));
  if (is_over) task = {.place = settler.position};
}

}  // namespace almanac::settlement
