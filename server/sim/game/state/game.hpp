// The game's state: the land, its settlements and the players. It is the module that the world
// calls as its clock moves. Every change goes through a method here, which also records what must
// be saved. Owned by the world's thread.
//
// These methods do not validate their arguments: the commands that call them do that first.
#pragma once

#include <memory>
#include <set>
#include <vector>

#include "server/sim/game/land/land.hpp"
#include "server/sim/game/state/directory.hpp"
#include "server/sim/game/state/memberships.hpp"
#include "server/sim/game/state/roster.hpp"
#include "server/sim/game/state/settlement_sims.hpp"
#include "server/sim/sky/world.hpp"

namespace almanac::game {

class Game final : private world::Module {
 public:
  // Attaches itself to the world.
  Game(world::World& world, std::shared_ptr<const land::Origin> origin, const SavedGame& saved);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  world::World& world() { return world_; }
  const world::View& view() const { return world_.view(); }
  world::SkyVersion sky_version() const { return world_.sky_version(); }
  const config::GameSettings& settings() const { return game_of(view().settings()); }
  terrain::MapSize map() const { return view().settings().world.map; }
  bool lets_players_skip() const { return settings().play.skips && !view().is_anchored(); }

  // Whether a new player may start on the plot.
  bool is_start(terrain::PlotId plot) const;

  // Reading the land catches it up, so it is not const.
  land::Land& land() { return land_; }
  land::Moment moment() const {
    return {*view().timeline, view().now(), settings(), raw(sky_version())};
  }
  void put(terrain::TilePos position, const land::Thing& thing);

  const Directory& settlements() const { return settlements_; }
  void found(const Settlement& settlement);
  void set_owner(SettlementId id, const Player& owner);
  // It must have no members, and be nobody's ally.
  void remove(SettlementId id);

  // Call save() after changing a settlement. What settlers do by themselves needs no saving, since
  // it can be simulated again; checkpoints keep that replay short.
  SettlementSims& settlement_sims() { return settlement_sims_; }
  void save(terrain::PlotId settled);
  void checkpoint(std::size_t most) { settlement_sims_.checkpoint(most); }

  // Call save() after changing a player. Position and needs may be left to save_present().
  Roster& roster() { return roster_; }
  void save(const Player& player) { records_.emplace_back(player); }
  void save_present();
  Player& add_player(std::string name);
  void remove_player(PlayerId id);
  void enter(Player& player);
  void leave(Player& player);

  Memberships& memberships() { return memberships_; }
  const Memberships& memberships() const { return memberships_; }

  // Null if the settlement has no owner, or no player has the owner's name.
  Player* founder_of(const Settlement& settlement) {
    return roster_.find(settlement.owner.value_or(""));
  }

  // Its founder, and the members who have joined.
  std::set<PlayerId> people_of(const Settlement& settlement);

  // The settlements that the player has founded or joined.
  std::set<SettlementId> homes_of(const Player& player) const;
  // The last entry of its chronicle that its founder, or this member, has been sent.
  play::EntryNumber told_of(const Settlement& settlement, PlayerId player);
  void mark_told(const Settlement& settlement, PlayerId player);

  // The players struck by lightning since the last call.
  std::vector<PlayerId> take_struck() { return std::exchange(struck_, {}); }

  // What has changed since the last call.
  std::vector<Record> take_records() { return std::exchange(records_, {}); }
  bool has_records() const { return !records_.empty(); }

 private:
  GameTime limit_slice(GameTime target) const override;
  void live_through(Interval span) override;
  bool catch_up() override;
  double share_caught_up() const override { return settlement_sims_.share_caught_up(); }
  GameTime stop_catching_up() override;
  void rewind(GameTime target) override;
  void save_after_move() override;

  void review_rests();
  void count_players() { world_.set_players(static_cast<int>(roster_.present().size())); }

  world::World& world_;
  std::vector<Record> records_;
  land::Land land_;
  Directory settlements_;
  SettlementSims settlement_sims_{world_, settlements_, land_, records_};
  Roster roster_;
  Memberships memberships_;
  PlayerId last_player_;
  std::vector<PlayerId> struck_;
  std::optional<int> rests_after_hours_;  // as of the last time that every rest was reviewed
};

}  // namespace almanac::game
