// The context of one player action, with the checks that all actions share. An action makes every
// check before it changes anything, so a refusal leaves the world as it was.
#pragma once

#include <functional>

#include "server/sim/game/state/game.hpp"

namespace almanac::play {

// For another player, who hears it once the action is saved, if they are in the game.
struct Notice {
  game::PlayerId to{};
  std::string text;
};

struct ActionResult {
  std::string text;
  std::chrono::milliseconds takes{300};  // real time until the next input is applied
  bool unfinished = false;
  std::vector<Notice> notices;
};

inline constexpr std::chrono::milliseconds kWorkTime{700};

struct Actor {
  game::Game& game;
  game::Player& player;
  const sky::Sky& sky;  // at the player's position
  const Input& input;
  std::optional<terrain::PlotId> order_target;  // the settlement that takes the player's orders
  int forecast_hours = 0;

  const config::GameSettings& settings() const { return game.settings(); }
  terrain::Tile tile(TilePos position) const { return game.land().tile(position, game.moment()); }
  land::Thing thing(TilePos position) const { return game.land().thing(position, game.moment()); }

  using Suits = std::function<bool(const terrain::Tile&)>;

  // Returns the input's target or, without one, the nearest tile in reach. The tile must satisfy
  // `suits`; if no tile does, `none` is the refusal's text.
  Result<TilePos> reach(const Suits& suits, std::string_view none) const {
    return nearest(suits, none, false);
  }

  // Like reach(), but excludes another player's crops and land.
  Result<TilePos> reach_to_change(const Suits& suits, std::string_view none) const {
    return nearest(suits, none, true);
  }

  settlement::TickContext context_on(terrain::PlotId settled) const {
    return game.settlement_sims().context_on(settled);
  }
  terrain::Goods& stock_of(const game::Settlement& settlement) const {
    return context_on(settlement.plot).settlement.stock;
  }

  // The player's own settlement on that tile. `deed` completes "You can only ...".
  Result<const game::Settlement*> own_settlement(TilePos position, std::string_view deed) const;

  Result<void> can_work() const;
  void work() const { player.stamina.add(-settings().play.work_stamina); }

  // The input's `count` of its `good`, if the player has that much.
  Result<terrain::Goods> offered() const;

  Result<void> has_room_for(const terrain::Goods& goods) const;
  void take(const terrain::Goods& goods) const;

 private:
  Result<TilePos> nearest(const Suits& suits, std::string_view none, bool needs_rights) const;
};

// Everyone who belongs to it hears the news, but the actor.
std::vector<Notice> to_members(const Actor& actor, const game::Settlement& settlement,
                               const std::string& news);

}  // namespace almanac::play
