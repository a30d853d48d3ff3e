#include "server/sim/game/state/settlements.hpp"

#include "server/sim/game/land/glades.hpp"
#include "server/sim/game/settlement/report.hpp"
#include "server/sim/game/state/refuges.hpp"
#include "server/sim/game/state/resting.hpp"
#include "shared/base/text/suggest.hpp"

namespace almanac::game {
namespace {

const Settlement* named(const Directory& settlements, std::string_view name) {
  const auto folded = text::fold(text::trim(name));
  for (const Settlement& each : settlements) {
    if (text::fold(each.name) == folded) return &each;
  }
  return nullptr;
}

Result<terrain::PlotId> plan_site(const Game& game, std::optional<sky::Position> near) {
  const auto map = game.map();
  const auto position = near.value_or(centre_of(terrain::middle_plot(map)));
  if (const auto tiles = tiles_of(map); !tiles.contains(position)) {
    return refuse(Reason::kBadArgument, "{},{} is off the map, which is {} by {} tiles", position.x,
                  position.y, tiles.width, tiles.height);
  }
  const auto taken = [&](terrain::PlotId plot) { return game.settlements().on(plot) != nullptr; };
  const auto plot = land::nearest_free_glade(game.view().identity->seed, map, taken, position);
  if (plot) return *plot;
  return refuse(Reason::kNoFreeGlade, "all {} glades of this world are settled",
                game.settlements().size());
}

}  // namespace

Result<Settlement> settle(Game& game, const Founding& command) {
  const auto name = text::clean_line("a settlement's name", command.name, text::kMaxNameLength);
  if (!name) return pass_on(name);
  if (const Settlement* other = named(game.settlements(), *name)) {
    return refuse(Reason::kNameTaken, "there is already a settlement called {}",
                  text::quote(other->name));
  }
  std::optional<std::string> owner;
  if (!command.owner.empty()) {
    const auto clean = text::clean_line("an owner's name", command.owner, text::kMaxNameLength);
    if (!clean) return pass_on(clean);
    owner = *clean;
  }
  const auto plot = plan_site(game, command.near);
  if (!plot) return pass_on(plot);
  if (names::is_blank(*name))
    return refuse(Reason::kBadText, "a settlement's name cannot be empty");
  if (const Settlement* other = game.settlements().lookalike_of(*name)) {
    return refuse(Reason::kNameTaken, "that looks too much like {}, which is already a settlement",
                  text::quote(other->name));
  }
  Settlement settlement{.id = game.settlements().next_id(),
                        .name = *name,
                        .plot = *plot,
                        .owner = owner,
                        .founded = game.view().now()};
  game.found(settlement);
  const auto middle = middle_of(*plot);
  if (is_open_meadow(game.land().tile(middle, game.moment())))
    game.put(middle, {.feature = terrain::Feature::kBanner});
  return settlement;
}

Result<Settlement> found(Game& game, const world::Author& author, const Founding& command) {
  auto settlement = settle(game, command);
  if (!settlement) return settlement;
  game.world().audit(
      author, "settlement found",
      fmt::format("{} on plot {},{}", settlement->name, settlement->plot.x, settlement->plot.y));
  return settlement;
}

Result<void> hand_over(Game& game, SettlementId id, const Player& heir) {
  const Settlement& settlement = game.settlements().with(id);
  if (settlement.is_owned_by(heir.name))
    return refuse(Reason::kNotNeeded, "{} already leads {}", heir.name, settlement.name);
  if (game.roster().ban_on(heir) != nullptr)
    return refuse(Reason::kBlocked, "{} is banned", heir.name);
  const settlement::TickContext context = game.settlement_sims().context_on(settlement.plot);
  const Membership* own = game.memberships().find(id, heir.id);
  const auto told = own != nullptr && own->has_joined ? own->told : context.settlement.last_entry();
  const Player* founder = game.founder_of(settlement);
  if (founder != nullptr && game.roster().ban_on(*founder) == nullptr)
    game.memberships().put({id, founder->id, true, context.settlement.told});
  if (own != nullptr) game.memberships().erase(id, heir.id);
  context.settlement.told = told;
  context.add_entry(play::Topic::kOther, fmt::format("{} took charge of the settlement", heir.name),
                    true);
  game.set_owner(id, heir);
  game.save(settlement.plot);
  choose_refuges(game, heir, id);
  review_rest(game, settlement);
  return {};
}

void remove_settlement(Game& game, const world::Author& author, const Settlement& settlement) {
  game.world().audit(author, "settlement remove", settlement.name);
  const auto people = game.people_of(settlement);
  for (const Membership& each : game.memberships().of(settlement.id))
    game.memberships().erase(settlement.id, each.player);
  forget_ally(game, settlement);
  game.remove(settlement.id);
  for (const PlayerId id : people) {
    const Player& player = game.roster().at(id);
    if (const auto homes = game.homes_of(player); !homes.empty())
      choose_refuges(game, player, *homes.begin());
  }
}

play::SettlementReport report_on(Game& game, const Settlement& settlement, Detail detail) {
  const world::View& view = game.view();
  SettlementSims& settlement_sims = game.settlement_sims();
  const settlement::SettlementSim& sim =
      detail == Detail::kSummary ? settlement_sims[game.settlements().index_on(settlement.plot)]
                                 : settlement_sims.on(settlement.plot);
  play::SettlementReport report{
      .id = settlement.id,
      .name = settlement.name,
      .owner = settlement.owner.value_or(""),
      .zone_id = view.rules().zone_at(centre_of(settlement.plot)).written_id(),
      .plot = settlement.plot,
      .founded = view.calendar().date(settlement.founded),
      .as_of = view.calendar().date(sim.is_behind(view.now()) ? sim.state().at : view.now())};
  summarise(sim, game.settings(), report);
  if (detail == Detail::kSummary) return report;
  settlement::detail(settlement_sims.context_on(settlement.plot), report);
  for (const Membership& each : game.memberships().of(settlement.id))
    (each.has_joined ? report.members : report.invited)
        .push_back(game.roster().all().at(each.player).name);
  if (detail != Detail::kAll) return report;
  report.chronicle = sim.state().chronicle;
  // A settlement from before there were milestones may have lost its first entry.
  if (report.chronicle.empty() || report.chronicle.front().topic != play::Topic::kFounding) {
    play::ChronicleEntry founding{.time = settlement.founded,
                                  .day = 1,
                                  .text = "the first settlers came to the glade",
                                  .topic = play::Topic::kFounding,
                                  .is_milestone = true};
    founding.set_season(
        view.calendar()
            [view.rules().zone_at(centre_of(settlement.plot)).season_at(settlement.founded).index]);
    report.chronicle.insert(report.chronicle.begin(), std::move(founding));
  }
  return report;
}

Result<Settlement> find_settlement(const Directory& settlements, std::string_view typed) {
  if (const Settlement* settlement = named(settlements, typed)) return *settlement;
  std::vector<std::string> names;
  names.reserve(settlements.size());
  for (const Settlement& each : settlements) names.push_back(each.name);
  return refuse(Reason::kUnknownSettlement, "no settlement is called {}; {}", text::quote(typed),
                text::suggest(typed, names));
}

}  // namespace almanac::game
