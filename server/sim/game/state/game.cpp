#include "server/sim/game/state/game.hpp"

#include <algorithm>

#include "server/sim/game/state/resting.hpp"
#include "server/sim/game/state/survival.hpp"

namespace almanac::game {
namespace {

constexpr GameDuration kSliceWithPlayers = 6 * kHour;

// The settlement ticks simulated in one slice, and the backlog (summed over all settlements) that
// the clock may build up.
constexpr int kSliceTicks = 2'000;
constexpr std::int64_t kMaxTicksOwed = 20'000;

// How many settlements are saved after a move. Saving makes the result visible in the database, and
// the limit keeps the commit short in a crowded world.
constexpr std::size_t kSavedAfterMove = 256;

}  // namespace

Game::Game(world::World& world, std::shared_ptr<const land::Origin> origin, const SavedGame& saved)
    : world_(world),
      land_(std::move(origin), saved.plots),
      roster_(saved.players),
      memberships_(saved.memberships, records_),
      last_player_(saved.last_player) {
  for (const Settlement& settlement : saved.settlements) settlements_.add(settlement);
  for (std::size_t i = 0; i < settlements_.size(); ++i)
    settlement_sims_.restore(saved.settlement_states[i], settlements_[i].plot, moment());
  review_rests();
  world.attach(*this);
}

bool Game::is_start(terrain::PlotId plot) const {
  const auto& biomes = settings().play.start_biomes;
  return biomes.empty() ||
         std::ranges::count(biomes, view().rules().zone_at(centre_of(plot)).rules->biome) > 0;
}

void Game::put(terrain::TilePos position, const land::Thing& thing) {
  const land::PlotRecord& plot = land_.put(position, thing, moment());
  if (plot.waters.empty()) {
    records_.emplace_back(plot);
  } else {
    settlement_sims_.context_on(plot.id).ground.read_things();
    save(plot.id);
  }
}

void Game::found(const Settlement& settlement) {
  settlement_sims_.found(settlement, moment());
  settlements_.add(settlement);
  records_.emplace_back(settlement);
  save(settlement.plot);
  review_rest(*this, settlement);
}

void Game::set_owner(SettlementId id, const Player& owner) {
  settlements_.set_owner(id, owner.name);
  records_.emplace_back(settlements_.with(id));
}

void Game::remove(SettlementId id) {
  const terrain::PlotId plot = settlements_.with(id).plot;
  records_.emplace_back(land_.unsettle(plot, moment()));
  records_.emplace_back(ErasedSettlement{id});
  settlement_sims_.remove(settlements_.index_on(plot));
  settlements_.remove(id);
}

// After a start nobody is in the game, and a reload may have turned resting on or off.
void Game::review_rests() {
  const int hours = settings().settlement.rests_after_hours;
  if (std::exchange(rests_after_hours_, hours) == hours) return;
  for (const Settlement& each : settlements_) review_rest(*this, each);
}

void Game::save(terrain::PlotId settled) {
  land_.touch(settled);
  settlement_sims_.save(settled);
}

void Game::save_present() {
  for (const auto& [id, player] : roster_.present()) {
    player->last_seen = view().utc();
    player->last_played = view().now();
    save(*player);
  }
  memberships_.save_told();
}

std::set<PlayerId> Game::people_of(const Settlement& settlement) {
  std::set<PlayerId> people;
  if (const Player* founder = founder_of(settlement)) people.insert(founder->id);
  for (const Membership& each : memberships_.of(settlement.id)) {
    if (each.has_joined) people.insert(each.player);
  }
  return people;
}

std::set<SettlementId> Game::homes_of(const Player& player) const {
  std::set<SettlementId> homes = settlements_.owned_by(player.name);
  for (const Membership& each : memberships_.of(player.id)) {
    if (each.has_joined) homes.insert(each.settlement);
  }
  return homes;
}

play::EntryNumber Game::told_of(const Settlement& settlement, PlayerId player) {
  const Membership* membership = memberships_.find(settlement.id, player);
  return membership != nullptr ? membership->told
                               : settlement_sims_.on(settlement.plot).state().told;
}

void Game::mark_told(const Settlement& settlement, PlayerId player) {
  if (memberships_.find(settlement.id, player) == nullptr)
    return settlement_sims_.mark_told(settlement.plot);
  memberships_.mark_told(settlement.id, player,
                         settlement_sims_.on(settlement.plot).state().last_entry());
}

Player& Game::add_player(std::string name) {
  last_player_ = successor(last_player_);
  records_.emplace_back(LastPlayer{last_player_});
  return roster_.add({.id = last_player_, .name = std::move(name), .last_seen = view().utc()});
}

void Game::remove_player(PlayerId id) {
  for (const Membership& each : memberships_.of(id)) memberships_.erase(each.settlement, id);
  roster_.remove(id);
  records_.emplace_back(ErasedPlayer{id});
}

void Game::enter(Player& player) {
  roster_.enter(player);
  for (const SettlementId id : homes_of(player)) review_rest(*this, settlements_.with(id));
  count_players();
}

void Game::leave(Player& player) {
  player.last_seen = view().utc();
  player.last_played = view().now();
  memberships_.save_told();
  roster_.leave(player);
  for (const SettlementId id : homes_of(player)) review_rest(*this, settlements_.with(id));
  save(player);
  count_players();
}

GameTime Game::limit_slice(GameTime target) const {
  const GameTime now = view().now();
  if (!roster_.present().empty()) target = std::min(target, now + kSliceWithPlayers);
  const auto count = static_cast<std::int64_t>(settlements_.size());
  return count == 0 ? target : std::min(target, now + (kMaxTicksOwed / count + 1) * play::kTick);
}

void Game::live_through(Interval span) {
  for (const PlayerId id : apply_weather_to_players(view(), roster_, land_, moment(), span))
    struck_.push_back(id);
}

bool Game::catch_up() {
  if (!settlement_sims_.catch_up(kSliceTicks)) return false;
  review_rests();
  return true;
}

GameTime Game::stop_catching_up() {
  // These have lived through the gap already, which a restart must not take from them.
  settlement_sims_.save_caught_up();
  return settlement_sims_.furthest_behind();
}

void Game::rewind(GameTime target) {
  for (auto& plot : land_.rewind(moment(), target)) records_.emplace_back(std::move(plot));
  settlement_sims_.rewind(target);
}

void Game::save_after_move() { checkpoint(kSavedAfterMove); }

}  // namespace almanac::game
