#include "server/sim/game/settlement/paths.hpp"

#include <queue>

namespace almanac::settlement {
namespace {

using terrain::kPlotTiles;

// Higher than the cost of any path on foot, so that swimming is a last resort.
constexpr int kSwimmingCost = 2 * kPlotTiles;

// The A* priority, packed into one integer: estimated total cost, then distance left, then tile.
using Rank = std::int64_t;

Rank rank_of(int index, int spent, int goal) {
  const int left = steps_between(terrain::tile_at({}, index), terrain::tile_at({}, goal));
  return (Rank{spent + left} * kPlotTiles + left) * kPlotTiles + index;
}

}  // namespace

std::vector<int> find_path(const land::Tiles& tiles, int from, int goal) {
  std::array<int, kPlotTiles> spent{};  // cost so far plus 1; 0 means unreached
  std::array<std::int16_t, kPlotTiles> came_from{};
  std::vector<Rank> room;
  room.reserve(128);
  std::priority_queue open(std::greater<>(), std::move(room));
  spent[static_cast<std::size_t>(from)] = 1;
  for (int here = from; here != goal; open.pop()) {
    terrain::for_each_neighbour(here, [&](int index) {
      const auto next = static_cast<std::size_t>(index);
      if (tiles[next].terrain == terrain::Terrain::kWall) return;
      const int step = step_cost(tiles[next], false);
      const int total = spent[static_cast<std::size_t>(here)] + (step > 0 ? step : kSwimmingCost);
      if (spent[next] != 0 && spent[next] <= total) return;
      spent[next] = total;
      came_from[next] = static_cast<std::int16_t>(here);
      open.push(rank_of(index, total, goal));
    });
    if (open.empty()) return {};
    here = static_cast<int>(open.top() % kPlotTiles);
  }
  std::vector<int> path;
  for (int index = goal; index != from; index = came_from[static_cast<std::size_t>(index)])
    path.push_back(index);
  std::ranges::reverse(path);
  return path;
}

}  // namespace almanac::settlement
