#include "server/sim/game/land/crops.hpp"
#include "server/sim/game/play/actions.hpp"
#include "server/sim/game/play/land_rights.hpp"
#include "server/sim/game/play/prospects.hpp"
#include "server/sim/game/settlement/fields.hpp"

namespace almanac::play {
namespace {

using terrain::Feature;
using terrain::Good;
using terrain::Tile;

// A plant's goal: that many hours at a rate of 1.
std::int64_t growth_goal(sky::Micro hours) { return hours.millionths() * kHour.count(); }

Result<ActionResult> not_ripe(const Actor& actor, TilePos at) {
  const land::Thing thing = actor.thing(at);
  return refuse(Reason::kNotRipe, "It is not ripe yet: {}% grown.",
                sky::floor_div(sky::Wide{thing.progress} * 100, thing.goal));
}

// From the pack or, in a settlement of the player's own, from its stock.
int* supply_of(const Actor& actor, Good good, int amount) {
  if (actor.player.pack[good] >= amount) return &actor.player.pack[good];
  const auto home = actor.own_settlement(actor.player.position, "");
  return home && actor.stock_of(**home)[good] >= amount ? &actor.stock_of(**home)[good] : nullptr;
}

void save_home(const Actor& actor) {
  if (const auto home = actor.own_settlement(actor.player.position, ""))
    actor.game.save((*home)->plot);
}

bool is_glazed(const Actor& actor, TilePos at) {
  const terrain::PlotId plot = plot_of(at);
  if (actor.game.settlements().on(plot) == nullptr) return false;
  constexpr auto kGreenhouse = terrain::Building::kGreenhouse;
  return std::ranges::any_of(
      actor.context_on(plot).ground.finished(kGreenhouse), [&](TilePos site) {
        return squares_between(site, at) <= facts_of(kGreenhouse).glazes_within;
      });
}

using Tending = std::function<void(land::Crop&, TilePos)>;

// The living crops that `tend` would change: the input's target, or else all that are in reach.
Result<std::vector<std::pair<TilePos, land::Thing>>> tended(const Actor& actor, const Tending& tend,
                                                            std::string_view none) {
  if (actor.input.target && !is_within(*actor.input.target, actor.player.position, 1))
    return refuse(Reason::kTooFar, "That is out of reach.");
  std::vector<std::pair<TilePos, land::Thing>> crops;
  for (int i = 0; i < 9; ++i) {
    const TilePos at{actor.player.position.x + i % 3 - 1, actor.player.position.y + i / 3 - 1};
    if (actor.input.target.value_or(at) != at || !is_on(actor.game.map(), at)) continue;
    land::Thing thing = actor.thing(at);
    if (!thing.crop || thing.crop->death || !thing.crop->kind.needs_care() ||
        !LandRights(actor.game, actor.player, plot_of(at)).allow(at, thing.feature))
      continue;
    const land::Crop before = *thing.crop;
    tend(*thing.crop, at);
    if (thing.crop != before) crops.emplace_back(at, std::move(thing));
  }
  if (!crops.empty()) return crops;
  return refuse(Reason::kNothingThere, "{}", none);
}

std::int64_t living_crops(const Actor& actor) {
  std::int64_t count = 0;
  for (const land::PlotRecord* plot :
       actor.game.land().planted_by(actor.player.id, actor.game.moment())) {
    count += std::ranges::count_if(plot->things, [&](const auto& each) {
      return each.second.planter == actor.player.id && each.second.is_mortal_crop();
    });
  }
  return count;
}

std::string crops_in_words(std::size_t count) {
  return count == 1 ? "the crop" : fmt::format("{} crops", count);
}

}  // namespace

Result<ActionResult> plant(const Actor& actor) {
  const auto kind = settlement::find_crop(actor.settings(), actor.input.crop);
  if (!kind) return pass_on(kind);
  const auto at = actor.reach_to_change(
      [](const Tile& tile) { return is_open_meadow(tile) || (is_dead(tile) && !is_flooded(tile)); },
      "Seeds need open meadow.");
  if (!at) return pass_on(at);
  if (*at != actor.input.target.value_or(actor.player.position)) {
    const bool is_planted = actor.tile(actor.player.position).feature == Feature::kCrop;
    return refuse(Reason::kNothingThere, "{} Step onto open meadow.",
                  is_planted ? "A crop already grows here." : "Nothing can be planted here.");
  }
  if (const int most = actor.settings().farming.max_crops; most > 0 && living_crops(actor) >= most)
    return refuse(Reason::kOverLimit,
                  "You can tend {} crops of your own at once. Settlers farm more, and you can "
                  "clear one that you stand on.",
                  most);
  int* seeds = supply_of(actor, Good::kSeeds, 1);
  if (seeds == nullptr)
    return refuse(Reason::kNotEnough, "You have no seeds. Ripe crops and wild plants give them.");
  --*seeds;
  actor.player.deeds[Deed::kPlanted] = true;
  const auto outlook = sowing_of(actor.game, **kind, *at, actor.forecast_hours).text;
  actor.game.put(*at,
                 land::sown(**kind, actor.player.id, actor.thing(*at), actor.settings().farming));
  if (plot_of(*at) != plot_of(actor.player.position)) save_home(actor);
  return ActionResult{fmt::format("You plant the {}: {}.", sky::spaced((*kind)->id), outlook)};
}

Result<ActionResult> harvest(const Actor& actor) {
  auto at = actor.reach_to_change(terrain::is_ripe, "There is nothing to harvest within reach.");
  if (!at && at.error().reason != Reason::kNothingThere) return pass_on(at);
  if (const auto dead = at ? at : actor.reach_to_change(terrain::is_dead, ""); !at && dead) {
    actor.game.put(*dead, reaped(actor.thing(*dead), actor.settings().farming));
    return ActionResult{"You clear the dead crop. It gives nothing."};
  }
  if (!at) {
    const auto growing =
        actor.reach([](const Tile& tile) { return is_plant(tile.feature) && !is_dead(tile); }, "");
    return growing ? not_ripe(actor, *growing) : pass_on(at);
  }

  const land::Thing ripe = actor.thing(*at);
  const bool is_crop = ripe.feature == Feature::kCrop;
  const auto& farming = actor.settings().farming;
  const terrain::Goods yield = !ripe.crop                 ? farming.wild_plant_yield
                               : ripe.crop->kind.is_plain ? farming.crop_yield
                                                          : ripe.crop->kind.yield();
  if (const auto room = actor.has_room_for(yield); !room) return pass_on(room);
  if (const auto home = actor.own_settlement(*at, ""); home && is_crop)
    actor.context_on((*home)->plot).settlement.season.harvest += yield[Good::kFood];
  const auto regrowth = farming.wild_plant_hours.scaled(
      sky::Micro::kPerUnit, actor.game.land().fertility(*at).millionths());
  actor.game.put(*at, is_crop ? reaped(ripe, farming)
                              : land::Thing{ripe.terrain, Feature::kWildPlant, 0,
                                            growth_goal(std::min(regrowth, sky::Micro(1e6)))});
  actor.take(yield);
  actor.player.deeds[Deed::kHarvested] |= is_crop;
  return ActionResult{fmt::format(
      "You {} {}.", is_crop ? "harvest" : "pick the wild plant:", terrain::describe(yield))};
}

std::optional<ActionResult> pull_up_own_crop(const Actor& actor) {
  const TilePos at = actor.player.position;
  const land::Thing thing = actor.thing(at);
  if (!thing.crop || !thing.is_mortal_crop() || thing.planter != actor.player.id ||
      actor.input.target.value_or(at) != at ||
      !LandRights(actor.game, actor.player, plot_of(at)).allow(at, thing.feature))
    return std::nullopt;
  actor.game.put(at, {.terrain = thing.terrain, .soil = thing.soil});
  return ActionResult{fmt::format("You pull up the {}.", sky::spaced(thing.crop->kind.id))};
}

Result<ActionResult> cover(const Actor& actor) {
  const auto& rules = actor.settings().farming;
  const auto crops = tended(
      actor,
      [&](land::Crop& crop, TilePos at) {
        if (!is_glazed(actor, at)) land::cover(crop, rules);
      },
      "No crop within reach needs a cover.");
  if (!crops) return pass_on(crops);
  int* wood = supply_of(actor, Good::kWood, rules.cover_wood);
  if (wood == nullptr)
    return refuse(Reason::kNotEnough, "A cover takes {} wood. Gather deadwood in young forest.",
                  rules.cover_wood);
  *wood -= rules.cover_wood;
  for (const auto& [at, thing] : *crops) actor.game.put(at, thing);
  if (wood != &actor.player.pack[Good::kWood]) save_home(actor);
  return ActionResult{
      fmt::format("You cover {} for {} hours: safe from frost and storms, but {}.",
                  crops_in_words(crops->size()), rules.cover_hours,
                  rules.cover_growth_percent == 0 ? "not growing" : "slower to grow"),
      kWorkTime};
}

Result<ActionResult> water(const Actor& actor) {
  const auto crops = tended(
      actor, [](land::Crop& crop, TilePos) { crop.dry_hours = 0; },
      "No crop within reach needs water.");
  if (!crops) return pass_on(crops);
  const int thirst = actor.settings().farming.watering_thirst;
  if (actor.player.thirst.points() < thirst)
    return refuse(Reason::kNotEnough,
                  "You have no water to spare. Drink first, which fills your flask.");
  actor.player.thirst.add(-thirst);
  for (const auto& [at, thing] : *crops) actor.game.put(at, thing);
  return ActionResult{fmt::format("You water {} from your flask.", crops_in_words(crops->size())),
                      kWorkTime};
}

}  // namespace almanac::play
