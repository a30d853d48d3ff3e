#include "server/sim/world/havens.hpp"

#include <set>

namespace almanac::world {
namespace {

// The settlements that any of these players has founded or joined.
std::set<SettlementId> homes_of(World& world, const std::set<PlayerId>& players) {
  std::set<SettlementId> homes;
  for (const PlayerId player : players) {
    for (const Membership& each : world.memberships().of(player)) {
      if (each.has_joined) homes.insert(each.settlement);
    }
  }
  const Settlements& all = *world.view().settlements;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Player* founder = world.roster().find(all[i].owner.value_or(""));
    if (founder != nullptr && players.contains(founder->id)) homes.insert(all[i].id);
  }
  return homes;
}

void add_ally(World& world, const Settlement& settlement, const Settlement& ally) {
  const int gone = world.settlement_sims().on(ally.plot).state().last_departure();
  auto& allies = world.settlement_sims().context_on(settlement.plot).settlement.allies;
  if (std::ranges::count(allies, ally.id, &settlement::Ally::id) == 0)
    allies.push_back({ally.id, ally.name, gone});
  world.save(settlement.plot);
}

void choose_haven(World& world, const Settlement& settlement) {
  std::set<PlayerId> people;
  if (const Player* founder = world.roster().find(settlement.owner.value_or("")))
    people.insert(founder->id);
  for (const Membership& each : world.memberships().of(settlement.id)) {
    if (each.has_joined) people.insert(each.player);
  }
  const auto shared = homes_of(world, people);
  const auto found = std::ranges::find_if(shared, [&](SettlementId id) {
    return id != settlement.id &&
           !world.view().settlement_with(id).is_owned_by(settlement.owner.value_or(""));
  });
  const auto haven = found == shared.end() ? std::nullopt : std::optional(*found);
  if (std::exchange(world.settlement_sims().context_on(settlement.plot).settlement.haven, haven) ==
      haven)
    return;
  if (!haven) return world.save(settlement.plot);
  add_ally(world, settlement, world.view().settlement_with(*haven));
  add_ally(world, world.view().settlement_with(*haven), settlement);
}

}  // namespace

void choose_havens(World& world, const Player& player, SettlementId changed) {
  auto affected = homes_of(world, {player.id});
  affected.insert(changed);
  for (const SettlementId id : affected) choose_haven(world, world.view().settlement_with(id));
}

}  // namespace almanac::world
