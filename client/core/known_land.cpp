#include "client/core/known_land.hpp"

#include <queue>

namespace almanac::client {
namespace {

constexpr std::size_t kMaxPlots = 2'048;
constexpr int kKeptPlotReach = 15;
constexpr std::size_t kMaxSearched = 6'000;

}  // namespace

void KnownLand::learn(TilePos position, const Tile& tile) {
  plots_[plot_of(position)][static_cast<std::size_t>(index_of(position))] = tile;
}

std::optional<Tile> KnownLand::at(TilePos position) const {
  if (position.x < 0 || position.y < 0) return std::nullopt;
  const auto plot = plots_.find(plot_of(position));
  return plot == plots_.end() ? std::nullopt
                              : plot->second[static_cast<std::size_t>(index_of(position))];
}

void KnownLand::forget_far_from(TilePos position) {
  if (plots_.size() <= kMaxPlots) return;
  const auto here = plot_of(position);
  std::erase_if(plots_, [&](const auto& plot) {
    return std::max(std::abs(plot.first.x - here.x), std::abs(plot.first.y - here.y)) >
           kKeptPlotReach;
  });
}

std::optional<KnownLand::Route> KnownLand::route(TilePos from,
                                                 const std::function<bool(TilePos)>& is_goal,
                                                 bool swims) const {
  const auto cost = [&](TilePos position) {
    const auto tile = at(position);
    return tile ? step_cost(*tile, swims) : 0;
  };
  return search(
      from, cost, [](TilePos) { return 0; }, is_goal);
}

std::optional<KnownLand::Route> KnownLand::route(TilePos from, TilePos to, int reach,
                                                 terrain::MapSize map, bool swims) const {
  const auto cost = [&](TilePos position) {
    return is_on(map, position) ? step_cost(at(position).value_or(Tile()), swims) : 0;
  };
  // An overestimating heuristic finds a good route quickly. Finding the shortest could mean
  // searching the whole map.
  const auto estimate = [&](TilePos position) { return steps_between(position, to) * 3 / 2; };
  return search(from, cost, estimate,
                [&](TilePos position) { return steps_between(position, to) <= reach; });
}

std::optional<KnownLand::Route> KnownLand::search(TilePos from, const Cost& cost_of,
                                                  const std::function<int(TilePos)>& estimate,
                                                  const std::function<bool(TilePos)>& is_goal) {
  struct Reached {
    int cost = 0;
    std::optional<terrain::Direction> first_step;
  };
  using Entry = std::pair<int, TilePos>;
  std::map<TilePos, Reached> reached{{from, {}}};
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(0, from);
  const std::size_t limit = kMaxSearched + 10 * static_cast<std::size_t>(estimate(from));
  while (!open.empty() && reached.size() < limit) {
    const TilePos here = open.top().second;
    open.pop();
    const Reached so_far = reached[here];
    if (is_goal(here)) return Route{here, so_far.first_step};
    for (const auto direction : sky::kAll<terrain::Direction>) {
      const TilePos next = toward(here, direction);
      const int step = cost_of(next);
      const Reached there{so_far.cost + step, so_far.first_step.value_or(direction)};
      if (step > 0 && reached.try_emplace(next, there).second)
        open.emplace(there.cost + estimate(next), next);
    }
  }
  return std::nullopt;
}

}  // namespace almanac::client
