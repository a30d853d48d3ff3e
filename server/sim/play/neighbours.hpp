// Which players are nearest to each player, and what a client has been told of them. Owned by the
// world's thread.
#pragma once

#include <array>
#include <vector>

#include "server/sim/world/player.hpp"

namespace almanac::play {

struct Neighbour {
  TilePos position;
  world::PlayerId id{};
  Rest rest = Rest::kAwake;
  const std::string* name = nullptr;
};

// Everyone in the game at one instant, in bands of a few rows, each from west to east.
class NeighbourIndex {
 public:
  explicit NeighbourIndex(std::vector<Neighbour> everyone);

  // The kMostNeighbours nearest within `sight`, in no order. `reach` is how far the last search had
  // to look. Starting from it keeps a search in a crowd as cheap as one in the open.
  std::vector<const Neighbour*> nearest(const world::Player& to, int sight, int& reach) const;

 private:
  std::vector<Neighbour> all_;
};

// For a client that takes its neighbours whole: the nearest first.
std::vector<OtherPlayer> list_of(std::vector<const Neighbour*> neighbours, TilePos from);

// For a client that takes changes.
class NeighbourTracker {
 public:
  NeighbourChanges changes_to(const std::vector<const Neighbour*>& neighbours);

 private:
  struct Known {
    world::PlayerId id{};  // 0 while the short id is free
    TilePos position;
    Rest rest = Rest::kAwake;
  };

  std::array<Known, kMostNeighbours> known_{};  // by short id
};

}  // namespace almanac::play
