// The tiles that a player has seen, as they last saw them, and pathfinding across them.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>

#include "shared/game/terrain/tile.hpp"

namespace almanac::client {

using terrain::Tile;
using terrain::TilePos;

class KnownLand {
 public:
  void learn(TilePos position, const Tile& tile);
  std::optional<Tile> at(TilePos position) const;

  // Keeps memory bounded on a long journey.
  void forget_far_from(TilePos position);

  struct Route {
    TilePos end;
    std::optional<terrain::Direction> first_step;  // none if the start is the end
  };

  // The route to the nearest known tile, by walking time, that satisfies `is_goal`.
  std::optional<Route> route(TilePos from, const std::function<bool(TilePos)>& is_goal,
                             bool swims = false) const;

  // A route to within `reach` steps of `to`. Unseen tiles on the map are assumed to be walkable.
  std::optional<Route> route(TilePos from, TilePos to, int reach, terrain::MapSize map,
                             bool swims = false) const;

 private:
  using Cost = std::function<int(TilePos)>;  // 0 where the way is blocked

  static std::optional<Route> search(TilePos from, const Cost& cost_of,
                                     const std::function<int(TilePos)>& estimate,
                                     const std::function<bool(TilePos)>& is_goal);

  std::map<terrain::PlotId, std::array<std::optional<Tile>, terrain::kPlotTiles>> plots_;
};

}  // namespace almanac::client
