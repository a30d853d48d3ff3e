#include "server/sim/game/land/growth.hpp"
#include "server/sim/game/play/actions.hpp"
#include "server/sim/game/play/land_rights.hpp"
#include "server/sim/game/play/starter_goods.hpp"
#include "server/sim/game/play/warning_text.hpp"
#include "server/sim/game/settlement/goals.hpp"
#include "server/sim/game/settlement/great_work.hpp"
#include "server/sim/game/settlement/plans.hpp"
#include "server/sim/game/settlement/spirit.hpp"
#include "server/sim/game/settlement/trials.hpp"
#include "server/sim/game/state/refuges.hpp"
#include "server/sim/game/state/settlements.hpp"

namespace almanac::play {
namespace {

using terrain::Feature;
using terrain::Good;
using terrain::Tile;

constexpr int kWorkPerRound = 25;
constexpr int kFoodKept = 10;
constexpr int kSeedsKept = 3;

ActionResult raise(const Actor& actor, TilePos at) {
  const bool is_done = settlement::raise(actor.context_on(plot_of(at)), at, kWorkPerRound);
  actor.game.save(plot_of(at));
  const land::Thing site = actor.thing(at);
  actor.work();
  if (!site.is_grown())
    return {fmt::format("You work on the {}: {}%.", sky::spoken(site.feature), level_of(site)),
            kWorkTime, !is_done};
  actor.player.deeds[site.feature == Feature::kDwelling ? Deed::kBuiltDwelling : Deed::kBuiltMore] =
      true;
  const bool shelters = facts_of(site.feature).gives_shelter;
  return {fmt::format("The {} is finished.{}", sky::spoken(site.feature),
                      shelters ? " Within two steps of it, heat and cold cannot touch you." : ""),
          kWorkTime};
}

// All but a few meals and the wood for a fire. Of seeds, only what the fields lack.
terrain::Goods spare_goods(const Actor& actor, const settlement::SettlementState& settlement) {
  terrain::Goods spare;
  for (const Good good : sky::kAll<Good>) {
    if (good == Good::kSeeds) continue;
    const int kept = good == Good::kFood   ? kFoodKept
                     : good == Good::kWood ? actor.settings().play.fire_wood
                                           : 0;
    spare[good] = std::max(0, actor.player.pack[good] - kept);
  }
  const int wanted = static_cast<int>(settlement.fields.size()) - settlement.stock[Good::kSeeds];
  spare[Good::kSeeds] = std::max(0, std::min(wanted, actor.player.pack[Good::kSeeds] - kSeedsKept));
  return spare;
}

// The members may be away, so it goes in the chronicle; but only once a day, so that small gifts
// cannot push out its history.
void note_gift(const Actor& actor, const game::Settlement& settlement, std::string_view deed,
               const terrain::Goods& gift) {
  const settlement::TickContext context = actor.context_on(settlement.plot);
  const auto opening = fmt::format("{} {} ", actor.player.name, deed);
  if (std::ranges::none_of(context.settlement.chronicle, [&](const ChronicleEntry& entry) {
        return entry.day == context.settlement.day() && entry.text.starts_with(opening);
      }))
    context.note(Topic::kHelp, "{}{}", opening, terrain::describe(gift));
}

bool has_anothers_crops(const Actor& actor, terrain::PlotId plot) {
  bool is_found = false;
  actor.game.land().for_each_changed(
      middle_of(plot), terrain::kPlotWidth / 2, actor.game.moment(),
      [&](TilePos at, const Tile& tile) {
        is_found |= plot_of(at) == plot && tile.feature == Feature::kCrop &&
                    !LandRights(actor.game, actor.player, plot).allow(at, tile.feature);
      });
  return is_found;
}

}  // namespace

Result<ActionResult> found(const Actor& actor) {
  const TilePos here = actor.player.position;
  const game::Directory& all = actor.game.settlements();
  if (const game::Settlement* other = all.on(plot_of(here))) {
    return refuse(
        belongs_to(actor.game, *other, actor.player) ? Reason::kNotAGlade : Reason::kNotYours,
        "This land is already {}. Find a free glade.", other->name);
  }
  if (!actor.tile(here).in_glade)
    return refuse(Reason::kNotAGlade,
                  "A settlement needs a glade: a round clearing in a ring of trees.");
  const auto owned = std::ssize(all.owned_by(actor.player.name));
  if (const int limit = actor.settings().settlement.per_player; owned >= limit) {
    return refuse(Reason::kOverLimit, "In this world a player can found at most {} settlements.",
                  limit);
  }
  const auto settlement =
      game::settle(actor.game, {actor.input.text, centre_of(plot_of(here)), actor.player.name});
  if (!settlement) return pass_on(settlement);
  actor.player.deeds[Deed::kFounded] = true;
  choose_refuges(actor.game, actor.player, settlement->id);
  return ActionResult{fmt::format("You found {}. Its stock has {}.{}", settlement->name,
                                  terrain::describe(actor.stock_of(*settlement)),
                                  has_anothers_crops(actor, settlement->plot)
                                      ? " Crops that others planted here stay theirs."
                                      : "")};
}

Result<ActionResult> build(const Actor& actor) {
  if (const auto home = actor.own_settlement(actor.player.position, "build"); !home)
    return pass_on(home);
  const auto wanted =
      actor.input.building ? std::optional(feature_of(*actor.input.building)) : std::nullopt;
  auto at = actor.reach(
      [&](const Tile& tile) {
        return is_building(tile.feature) && tile.level < terrain::kFinished &&
               wanted.value_or(tile.feature) == tile.feature;
      },
      "There is no unfinished building within reach.");
  const bool is_new = !at && wanted;
  if (is_new) at = actor.reach(terrain::is_open_meadow, "A building needs open meadow.");
  if (!at) return pass_on(at);
  const auto home = actor.own_settlement(*at, "build");
  if (!home) return pass_on(home);
  if (const auto able = actor.can_work(); !able) return pass_on(able);
  if (facts_of(is_new ? *wanted : actor.tile(*at).feature).has_stages) {
    const settlement::TickContext context = actor.context_on((*home)->plot);
    if (is_new && context.ground.great_work())
      return refuse(Reason::kTooFar, "The great work has its site already. Build there.");
    if (is_new && !context.ground.can_reach(*at))
      return refuse(Reason::kNothingThere, "The settlers cannot get there.");
    if (great_work_in_hand(context)) return raise(actor, *at);
    const auto begun = begin_stage(context, *at, actor.player.pack);
    if (!begun) return pass_on(begun);
    actor.game.save((*home)->plot);
    return ActionResult{*begun, kWorkTime, true};
  }
  if (!is_new) return raise(actor, *at);
  if (const auto allowed = may_build(actor.context_on((*home)->plot), *actor.input.building);
      !allowed)
    return pass_on(allowed);

  const auto paid =
      settlement::pay(actor.settings().settlement.costs[*actor.input.building],
                      "A " + sky::spoken(*wanted), actor.stock_of(**home), actor.player.pack);
  if (!paid) return pass_on(paid);
  actor.game.put(*at, settlement::site_of(*actor.input.building, actor.settings()));
  return raise(actor, *at);
}

Result<ActionResult> clear(const Actor& actor) {
  const auto at =
      actor.reach(terrain::is_clearable,
                  "There is no young forest within reach. Ancient trees are not for felling.");
  if (const auto pulled = at ? std::nullopt : pull_up_own_crop(actor)) return *pulled;
  if (!at) return pass_on(at);
  if (const auto home = actor.own_settlement(*at, "clear forest"); !home) return pass_on(home);
  const auto yield = terrain::goods_of({{Good::kWood, actor.settings().play.clearing_wood}});
  if (const auto able = actor.can_work().and_then([&] { return actor.has_room_for(yield); }); !able)
    return pass_on(able);
  const settlement::TickContext context = actor.context_on(plot_of(*at));
  fell(context, *at);
  actor.game.save(plot_of(*at));
  actor.work();
  actor.take(yield);
  return ActionResult{
      fmt::format(
          "You clear the young trees and get {}. The forest's anger is at {} of 100 ({}).",
          terrain::describe(yield), context.settlement.spirit,
          sky::name(settlement::tier_of_spirit(context.settlement.spirit, context.rules.spirit))),
      kWorkTime};
}

Result<ActionResult> brace(const Actor& actor) {
  const auto home = actor.own_settlement(actor.player.position, "brace a building");
  if (!home) return pass_on(home);
  const settlement::TickContext context = actor.context_on((*home)->plot);
  const auto trial = next_trial(context);
  if (!trial) return refuse(Reason::kNotNeeded, "No trial is coming.");
  const config::Trial& rules = *trial->rules;
  const TrialReport before = describe(context, *trial);
  if (!is_braced_for(rules.kind))
    return refuse(Reason::kNotNeeded, "Bracing is no use against {}. {}", rules.name,
                  before.advice);
  if (const GameTime now = actor.game.view().now(); now < trial->preparing.start)
    return refuse(Reason::kNotNeeded, "Bracing holds only for {} hours. For {}, begin {}.",
                  rules.prepare_hours, rules.name, when(trial->preparing.start, now));
  const auto at = std::ranges::find_if(before.exposed, [&](TilePos site) {
    return is_within(site, actor.player.position, 1) && actor.input.target.value_or(site) == site;
  });
  if (at == before.exposed.end())
    return refuse(Reason::kNothingThere, "No building within reach needs bracing.");
  if (const auto able = actor.can_work(); !able) return pass_on(able);
  const land::Thing building = actor.thing(*at);
  if (building.bracing == 0) {
    if (const auto paid = settlement::pay(rules.cost, "Bracing a building",
                                          context.settlement.stock, actor.player.pack);
        !paid)
      return pass_on(paid);
  }
  const bool is_done = settlement::brace(context, *at, rules);
  actor.game.save((*home)->plot);
  actor.work();
  if (!is_done)
    return ActionResult{fmt::format("You work at bracing the {}.", sky::spoken(building.feature)),
                        kWorkTime, true};
  const TrialReport report = describe(context, *trial);
  return ActionResult{
      fmt::format("The {} is braced for {}: {} of {} buildings.", sky::spoken(building.feature),
                  rules.name, report.braced, report.buildings),
      kWorkTime};
}

Result<ActionResult> store(const Actor& actor) {
  const game::Settlement* here = actor.game.settlements().on(plot_of(actor.player.position));
  if (here == nullptr)
    return refuse(Reason::kNotYours, "You can only store goods in a settlement.");
  auto moved = actor.input.good
                   ? actor.offered()
                   : spare_goods(actor, actor.game.settlement_sims().on(here->plot).state());
  if (!moved) return pass_on(moved);
  if (*moved == terrain::Goods())
    return refuse(Reason::kNotEnough,
                  "You have nothing to spare: you keep your seeds, {} food and a fire's wood.",
                  kFoodKept);
  if ((*moved)[Good::kSeeds] > 0 && actor.settings().farming.max_fields == 0)
    return refuse(Reason::kNotNeeded, "Settlers have no use for seeds.");
  terrain::Goods& stock = actor.stock_of(*here);
  for (const Good good : sky::kAll<Good>)
    (*moved)[good] = std::min((*moved)[good], terrain::kMaxStocked - stock[good]);
  if (*moved == terrain::Goods()) return refuse(Reason::kNotNeeded, "The stock is full.");
  // What goes into a stock counts as given to its founder.
  game::Player* founder = actor.game.founder_of(*here);
  const terrain::Goods pack_before = actor.player.pack;
  const bool is_anothers = founder != nullptr && founder != &actor.player;
  if (is_anothers) {
    const auto taken = receivable(actor.player, *founder, *moved, actor.settings().play.pack);
    if (taken == terrain::Goods()) return refuse_starter_goods(here->name);
    hand_over_starter_goods(actor.player, *founder, *moved = taken);
    actor.game.save(*founder);
  }
  for (const Good good : sky::kAll<Good>) {
    actor.player.pack[good] -= (*moved)[good];
    stock[good] += (*moved)[good];
  }
  if (!is_anothers) use_starter_goods(actor.player, pack_before);
  const bool is_gift = !belongs_to(actor.game, *here, actor.player);
  // A letter tells the others who has helped while they were away.
  const bool is_news =
      actor.settings().play.letters && !actor.game.memberships().of(here->id).empty();
  if (is_gift || is_news) note_gift(actor, *here, is_gift ? "left a gift of" : "brought", *moved);
  actor.game.save(here->plot);
  return ActionResult{fmt::format("You add {} to {}'s stock{}.", terrain::describe(*moved),
                                  here->name, is_gift ? ", as a gift" : "")};
}

}  // namespace almanac::play
