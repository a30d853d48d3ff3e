#include "server/sim/game/state/refuges.hpp"

#include <set>

namespace almanac::game {
namespace {

// The settlements that any of these players has founded or joined.
std::set<SettlementId> homes_of(Game& game, const std::set<PlayerId>& players) {
  std::set<SettlementId> homes;
  for (const PlayerId player : players) homes.merge(game.homes_of(game.roster().at(player)));
  return homes;
}

void add_ally(Game& game, const Settlement& settlement, const Settlement& ally) {
  const int gone = game.settlement_sims().on(ally.plot).state().last_departure();
  auto& allies = game.settlement_sims().context_on(settlement.plot).settlement.allies;
  if (std::ranges::count(allies, ally.id, &settlement::Ally::id) == 0)
    allies.push_back({ally.id, ally.name, gone});
  game.save(settlement.plot);
}

void choose_refuge(Game& game, const Settlement& settlement) {
  const auto shared = homes_of(game, game.people_of(settlement));
  const auto found = std::ranges::find_if(shared, [&](SettlementId id) {
    return id != settlement.id &&
           !game.settlements().with(id).is_owned_by(settlement.owner.value_or(""));
  });
  const auto refuge = found == shared.end() ? std::nullopt : std::optional(*found);
  if (std::exchange(game.settlement_sims().context_on(settlement.plot).settlement.refuge, refuge) ==
      refuge)
    return;
  if (!refuge) return game.save(settlement.plot);
  add_ally(game, settlement, game.settlements().with(*refuge));
  add_ally(game, game.settlements().with(*refuge), settlement);
}

}  // namespace

void choose_refuges(Game& game, const Player& player, SettlementId changed) {
  auto affected = homes_of(game, {player.id});
  affected.insert(changed);
  for (const SettlementId id : affected) choose_refuge(game, game.settlements().with(id));
}

void forget_ally(Game& game, const Settlement& gone) {
  const auto allies =
      std::exchange(game.settlement_sims().context_on(gone.plot).settlement.allies, {});
  for (const settlement::Ally& ally : allies) {
    const terrain::PlotId plot = game.settlements().with(ally.id).plot;
    settlement::SettlementState& state = game.settlement_sims().context_on(plot).settlement;
    std::erase_if(state.allies, [&](const settlement::Ally& each) { return each.id == gone.id; });
    if (state.refuge == gone.id) state.refuge.reset();
    for (settlement::Departure& each : state.departures) {
      if (each.to == gone.id) each.to.reset();
    }
    game.save(plot);
  }
}

}  // namespace almanac::game
