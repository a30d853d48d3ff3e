// Sends one player the reports and news of the settlements they own. Owned by the world's thread.
#pragma once

#include <chrono>

#include "server/sim/world/world.hpp"

namespace almanac::play {

class SettlementFeed {
 public:
  // The settlement that takes the player's orders: the last of their own that they stood in, or
  // else their first.
  std::optional<terrain::PlotId> order_target(const world::View& view, const world::Player& player);
  std::optional<terrain::PlotId> first() const {
    return owned_.empty() ? std::nullopt : std::optional(owned_.front());
  }

  // Adds new chronicle entries to `update`, and the steered settlement's report if it has changed.
  // A fast clock changes the report constantly, so it is rate-limited unless `at_once` is set.
  void tell(world::World& world, const world::Player& player, bool at_once,
            std::chrono::steady_clock::time_point now, Update& update);

 private:
  std::size_t settlements_seen_ = 0;
  std::vector<terrain::PlotId> owned_;
  std::optional<terrain::PlotId> order_target_;
  bool has_arrived_ = false;

  std::optional<std::tuple<terrain::PlotId, std::pair<settlement::Age, std::int64_t>, RevisionId>>
      reported_;
  std::pair<terrain::PlotId, EntryNumber> chronicle_sent_;
  std::chrono::steady_clock::time_point reported_at_;
};

}  // namespace almanac::play
