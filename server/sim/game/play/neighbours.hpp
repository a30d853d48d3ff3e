// Which players are nearest to each player, and what a client has been told of them. Owned by the
// world's thread.
#pragma once

#include <array>
#include <vector>

#include "server/sim/game/state/player.hpp"

namespace almanac::play {

struct Neighbour {
  TilePos position;
  game::PlayerId id{};
  Rest rest = Rest::kAwake;
  const std::string* name = nullptr;
};

// Everyone in the game at one instant, in bands of a few rows, each from west to east.
class NeighbourIndex {
 public:
  explicit NeighbourIndex(std::vector<Neighbour> everyone);

  // The kMostNeighbours nearest within `sight`, in no order. `reach` is how far the last search had
  // to look. Starting from it keeps a search in a crowd as cheap as one in the open.
  std::vector<const Neighbour*> nearest(const game::Player& to, int sight, int& reach) const;

 private:
  std::vector<Neighbour> all_;
};

class NeighbourTracker {
 public:
  NeighbourChanges changes_to(const std::vector<const Neighbour*>& neighbours);

 private:
  struct Known {
    game::PlayerId id{};  // 0 while the short id is free
    TilePos position;
    Rest rest = Rest::kAwake;
  };

  std::array<Known, kMostNeighbours> known_{};  // by short id
};

}  // namespace almanac::play
