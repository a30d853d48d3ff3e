// What one player is told of the settlements that they own. Owned by the world's thread.
#pragma once

#include <chrono>

#include "server/world/world.hpp"

namespace almanac::play {

class Steward {
 public:
  // The one that their orders go to: the last of their own that they stood in, or else their first.
  std::optional<terrain::PlotId> steered(const world::View& view, const world::Player& player);
  std::optional<terrain::PlotId> first() const {
    return owned_.empty() ? std::nullopt : std::optional(owned_.front());
  }

  // Adds the steered settlement's report if it has changed, and whatever the chronicles have
  // gained. While a fast clock changes it all the time, the report waits its turn unless `at_once`.
  void tell(world::World& world, const world::Player& player, bool at_once,
            std::chrono::steady_clock::time_point now, Update& update);

 private:
  std::size_t settlements_seen_ = 0;
  std::vector<terrain::PlotId> owned_;
  std::optional<terrain::PlotId> steered_;
  bool has_arrived_ = false;

  std::optional<std::tuple<terrain::PlotId, std::pair<colony::Age, std::int64_t>, RevisionId>>
      reported_;
  std::pair<terrain::PlotId, EntryNumber> chronicle_sent_;
  std::chrono::steady_clock::time_point reported_at_;
};

}  // namespace almanac::play
