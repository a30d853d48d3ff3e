#include "server/sim/play/actions.hpp"
#include "server/sim/play/senses.hpp"

namespace almanac::play {
namespace {

using terrain::Feature;
using terrain::Good;
using terrain::Terrain;
using terrain::Tile;

constexpr int kRainDrink = 15;

// A plant's goal: that many hours at a rate of 1.
std::int64_t growth_goal(sky::Micro hours) { return hours.millionths() * kHour.count(); }

Result<ActionResult> not_ripe(const Actor& actor, TilePos at) {
  const land::Thing thing = actor.thing(at);
  return refuse(Reason::kNotRipe, "It is not ripe yet: {}% grown.",
                sky::floor_div(sky::Wide{thing.progress} * 100, thing.goal));
}

}  // namespace

Result<ActionResult> step(const Actor& actor) {
  if (!actor.input.direction) return refuse(Reason::kBadArgument, "A step needs a direction.");
  const TilePos to = toward(actor.player.position, *actor.input.direction);
  if (!is_on(actor.settings().world.map, to))
    return refuse(Reason::kBlocked, "The world ends here.");
  const Tile tile = actor.tile(to);
  const auto takes = step_time(tile, gait_of(actor.world, actor.player, actor.sky));
  if (!takes)
    return refuse(
        Reason::kBlocked, "{}",
        tile.terrain == Terrain::kWall ? "A rock wall is in the way." : "The water is too deep.");
  actor.player.position = to;
  return ActionResult{.takes = *takes};
}

Result<ActionResult> drink(const Actor& actor) {
  const auto water = actor.reach(terrain::is_drinkable, "There is no water within reach.");
  const bool catches_rain = !actor.input.target && actor.sky.weather.traits().drinkable;
  if (!water && !catches_rain) return pass_on(water);
  actor.player.thirst.add(water ? 100 : kRainDrink);
  actor.player.deeds[Deed::kDrank] = true;
  return water ? ActionResult{actor.tile(*water).frozen
                                  ? "You break a hole in the ice and drink your fill."
                                  : "You drink your fill."}
               : ActionResult{"You catch some rain and drink it.", kWorkTime};
}

Result<ActionResult> eat(const Actor& actor) {
  const int meal = actor.settings().play.meal;
  if (actor.player.hunger.points() > 100 - meal / 3.0)
    return refuse(Reason::kNotNeeded, "You are not hungry.");
  std::string from = "your pack";
  if (actor.player.pack[Good::kFood] > 0) {
    --actor.player.pack[Good::kFood];
  } else if (const auto home = actor.own_settlement(actor.player.position, "eat");
             home && actor.stock_of(**home)[Good::kFood] > 0) {
    --actor.stock_of(**home)[Good::kFood];
    actor.world.save((*home)->plot);
    from = (*home)->name + "'s stock";
  } else {
    return refuse(Reason::kNotEnough, "You have no food. Gather berries, harvest, or forage.");
  }
  actor.player.hunger.add(meal);
  actor.player.deeds[Deed::kAte] = true;
  return ActionResult{fmt::format("You eat from {}.", from)};
}

Result<ActionResult> forage(const Actor& actor) {
  const auto& rules = actor.settings().play;
  const Tile ground = actor.tile(actor.player.position);
  if (!is_forageable(ground)) return refuse(Reason::kNothingThere, "Nothing grows here to forage.");
  world::Need& hunger = actor.player.hunger;
  const auto room = world::Need(rules.forage_limit).units() - hunger.units();
  if (room < world::Need::kPoint)
    return refuse(Reason::kNotNeeded,
                  "Foraging only keeps real hunger away, and you are not that hungry.");
  hunger.add_units(std::min(
      room,
      forage_yield(rules, ground.terrain, actor.sky.local_season_index) * world::Need::kPoint));
  return ActionResult{"You forage for roots and shoots, and eat them.", 3 * kWorkTime};
}

Result<ActionResult> gather(const Actor& actor) {
  auto at = actor.reach_to_change(
      [](const Tile& tile) { return is_source(tile.feature) && tile.level > 0; },
      "There is nothing to gather within reach.");
  if (!at && at.error().reason == Reason::kNothingThere &&
      actor.reach([](const Tile& tile) { return is_source(tile.feature); }, "")) {
    return refuse(Reason::kNothingThere, "It is picked clean. It regains a little at each dawn.");
  }
  if (!at) return pass_on(at);
  land::Thing source = actor.thing(*at);
  terrain::Goods yield;
  const int amount = yield[good_of(source.feature)] =
      std::min(actor.settings().play.gather_yield, static_cast<int>(source.progress));
  if (const auto able = actor.can_work().and_then([&] { return actor.has_room_for(yield); }); !able)
    return pass_on(able);
  source.progress -= amount;
  actor.world.put(*at, source);
  actor.work();
  actor.take(yield);
  actor.player.deeds[Deed::kGathered] = true;
  return ActionResult{fmt::format("You gather {}.", terrain::describe(yield)), kWorkTime};
}

Result<ActionResult> plant(const Actor& actor) {
  const auto at = actor.reach_to_change(terrain::is_open_meadow, "Seeds need open meadow.");
  if (!at) return pass_on(at);
  if (*at != actor.input.target.value_or(actor.player.position)) {
    const bool is_planted = actor.tile(actor.player.position).feature == Feature::kCrop;
    return refuse(Reason::kNothingThere, "{} Step onto open meadow.",
                  is_planted ? "A crop already grows here." : "Nothing can be planted here.");
  }
  if (actor.player.pack[Good::kSeeds] == 0)
    return refuse(Reason::kNotEnough, "You have no seeds. Ripe crops and wild plants give them.");
  --actor.player.pack[Good::kSeeds];
  const auto hours = actor.settings().farming.crop_hours;
  actor.world.put(
      *at, {.feature = Feature::kCrop, .goal = growth_goal(hours), .planter = actor.player.id});
  actor.player.deeds[Deed::kPlanted] = true;
  return ActionResult{
      fmt::format("You plant a seed. It ripens in about {} hour{}, sooner with rain.",
                  hours.value(), hours == sky::Micro(1) ? "" : "s")};
}

Result<ActionResult> harvest(const Actor& actor) {
  const auto at =
      actor.reach_to_change(terrain::is_ripe, "There is nothing to harvest within reach.");
  if (!at && at.error().reason != Reason::kNothingThere) return pass_on(at);
  if (!at) {
    const auto growing = actor.reach([](const Tile& tile) { return is_plant(tile.feature); }, "");
    return growing ? not_ripe(actor, *growing) : pass_on(at);
  }
  const land::Thing ripe = actor.thing(*at);
  const bool is_crop = ripe.feature == Feature::kCrop;
  const auto& farming = actor.settings().farming;
  const terrain::Goods& yield = is_crop ? farming.crop_yield : farming.wild_plant_yield;
  if (const auto room = actor.has_room_for(yield); !room) return pass_on(room);
  const auto regrowth = farming.wild_plant_hours.scaled(
      sky::Micro::kPerUnit, actor.world.land().fertility(*at).millionths());
  actor.world.put(*at, is_crop ? land::Thing{.terrain = ripe.terrain}
                               : land::Thing{ripe.terrain, Feature::kWildPlant, 0,
                                             growth_goal(std::min(regrowth, sky::Micro(1e6)))});
  actor.take(yield);
  actor.player.deeds[Deed::kHarvested] |= is_crop;
  return ActionResult{fmt::format(
      "You {} {}.", is_crop ? "harvest" : "pick the wild plant:", terrain::describe(yield))};
}

Result<ActionResult> light_fire(const Actor& actor) {
  const auto& rules = actor.settings().play;
  auto at = actor.reach_to_change(
      [](const Tile& tile) { return tile.feature == Feature::kCampfire; }, "");
  const bool is_burning = at.has_value();
  if (!is_burning) {
    at = actor.reach_to_change(
        [](const Tile& tile) {
          return tile.feature == Feature::kNone && is_walkable(tile) &&
                 tile.terrain != Terrain::kWater;
        },
        "There is no dry, open ground for a fire.");
  }
  if (!at) return pass_on(at);
  const world::View& view = actor.world.view();
  if (weather_at(*view.timeline, view.rules().zone_at(position_of(*at)), view.now())
          .traits()
          .puts_out_fires) {
    return refuse(Reason::kRaining, "No fire will catch in this rain.");
  }
  if (actor.player.pack[Good::kWood] < rules.fire_wood) {
    return refuse(Reason::kNotEnough,
                  "A fire needs {} wood from your pack. Gather deadwood in young forest.",
                  rules.fire_wood);
  }
  actor.player.pack[Good::kWood] -= rules.fire_wood;
  actor.world.put(
      *at, {actor.tile(*at).terrain, Feature::kCampfire, 0, (rules.fire_hours * kHour).count()});
  actor.player.deeds[Deed::kLitFire] = true;
  return ActionResult{
      fmt::format("You {} It keeps the cold away for {} hours, unless it rains.",
                  is_burning ? "feed the fire." : "light a campfire.", rules.fire_hours),
      kWorkTime};
}

}  // namespace almanac::play
