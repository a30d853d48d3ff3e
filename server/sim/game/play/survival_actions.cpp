#include <cmath>
#include "server/sim/game/play/actions.hpp"
#include "server/sim/game/play/senses.hpp"

namespace almanac::play {
namespace {

using terrain::Feature;
using terrain::Good;
using terrain::Terrain;
using terrain::Tile;

constexpr int kRainDrink = 15;

// A tile whose find has been gathered stays bare for as long as that find can last.
land::Thing picked(const Tile& tile, const config::GameSettings& settings) {
  int hours = 0;
  for (const config::Find& find : settings.finds) {
    if (find.feature == tile.feature) hours = std::max(hours, find.lasts_hours);
  }
  return {.terrain = tile.terrain, .goal = (hours * kHour).count()};
}

Result<ActionResult> eat_berries(const Actor& actor, TilePos at, land::Thing bush) {
  const int meal = actor.settings().play.meal;
  const double room = 100 - actor.player.hunger.points();
  if (room < meal / 3.0)
    return refuse(Reason::kNotNeeded, "Berries do not keep, and you are not hungry.");
  const auto eaten =
      std::min(bush.progress, static_cast<std::int64_t>(std::ceil(room / std::max(meal, 1))));
  bush.progress -= eaten;
  actor.game.put(at, bush);
  actor.player.hunger.add(static_cast<int>(eaten) * meal);
  actor.player.deeds[Deed::kGathered] = actor.player.deeds[Deed::kAte] = true;
  return ActionResult{"You eat berries from the bush. They would not keep.", kWorkTime};
}

}  // namespace

Result<ActionResult> step(const Actor& actor) {
  if (!actor.input.direction) return refuse(Reason::kBadArgument, "A step needs a direction.");
  const TilePos to = toward(actor.player.position, *actor.input.direction);
  if (!is_on(actor.game.map(), to)) return refuse(Reason::kBlocked, "The world ends here.");
  const Tile tile = actor.tile(to);
  const auto takes = step_time(tile, gait_of(actor.game, actor.player, actor.sky));
  if (!takes)
    return refuse(
        Reason::kBlocked, "{}",
        tile.terrain == Terrain::kWall ? "A rock wall is in the way." : "The water is too deep.");
  actor.player.position = to;
  return ActionResult{.takes = *takes};
}

Result<ActionResult> drink(const Actor& actor) {
  const auto water = actor.reach(terrain::gives_water, "There is no water within reach.");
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
    actor.game.save((*home)->plot);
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
  game::Need& hunger = actor.player.hunger;
  const auto room = game::Need(rules.forage_limit).units() - hunger.units();
  if (room < game::Need::kPoint)
    return refuse(Reason::kNotNeeded,
                  "Foraging only keeps real hunger away, and you are not that hungry.");
  hunger.add_units(std::min(
      room,
      forage_yield(rules, ground.terrain, actor.sky.local_season_index) * game::Need::kPoint));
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
  const Tile tile = actor.tile(*at);
  land::Thing source = facts_of(tile.feature).is_find ? land::untouched(tile) : actor.thing(*at);
  if (tile.feature == Feature::kBerries && !actor.settings().play.berries_keep)
    return eat_berries(actor, *at, source);
  terrain::Goods yield;
  const int amount = yield[good_of(source.feature)] =
      facts_of(tile.feature).is_find
          ? tile.level
          : std::min(actor.settings().play.gather_yield, static_cast<int>(source.progress));
  if (const auto able = actor.can_work().and_then([&] { return actor.has_room_for(yield); }); !able)
    return pass_on(able);
  source.progress -= amount;
  actor.game.put(*at, facts_of(tile.feature).is_find ? picked(tile, actor.settings()) : source);
  actor.work();
  actor.take(yield);
  actor.player.deeds[Deed::kGathered] = true;
  return ActionResult{fmt::format("You gather {}.", terrain::describe(yield)), kWorkTime};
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
  const world::View& view = actor.game.view();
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
  actor.game.put(
      *at, {actor.tile(*at).terrain, Feature::kCampfire, 0, (rules.fire_hours * kHour).count()});
  actor.player.deeds[Deed::kLitFire] = true;
  return ActionResult{
      fmt::format("You {} It keeps the cold away for {} hours, unless it rains.",
                  is_burning ? "feed the fire." : "light a campfire.", rules.fire_hours),
      kWorkTime};
}

}  // namespace almanac::play
