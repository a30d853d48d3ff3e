// Sends one player the reports and news of the settlements that they belong to. Owned by the
// world's thread.
#pragma once

#include <chrono>

#include "server/sim/game/play/letter.hpp"
#include "server/sim/game/state/game.hpp"

namespace almanac::play {

class SettlementFeed {
 public:
  // Those that the player has founded, and then those that they have joined.
  const std::vector<terrain::PlotId>& homes(const game::Game& game, const game::Player& player);

  // The names of the settlements that invite the player, as of the last call of homes().
  const std::vector<std::string>& invitations() const { return invitations_; }

  // The settlement that takes the player's orders: the last of their homes that they stood in, or
  // else their first.
  std::optional<terrain::PlotId> order_target(const game::Game& game, const game::Player& player);

  // Adds new chronicle entries to `update`, and the steered settlement's report if it has changed.
  // A fast clock changes the report constantly, so it is rate-limited unless `at_once` is set.
  void tell(game::Game& game, const game::Player& player, bool at_once,
            std::chrono::steady_clock::time_point now, Update& update);

  // Call it before the first tell().
  void set_absence(Absence absence) { absence_ = absence; }

 private:
  std::size_t settlements_seen_ = 0;
  std::int64_t memberships_seen_ = -1;
  std::vector<terrain::PlotId> homes_;
  std::vector<std::string> invitations_;
  std::optional<terrain::PlotId> order_target_;
  bool has_arrived_ = false;
  Absence absence_;

  std::optional<std::tuple<terrain::PlotId, std::pair<settlement::Age, std::int64_t>, RevisionId,
                           std::int64_t>>
      reported_;
  std::pair<terrain::PlotId, EntryNumber> chronicle_sent_;
  std::chrono::steady_clock::time_point reported_at_;
};

}  // namespace almanac::play
