#include "server/sim/game/settlement/wreckage.hpp"

#include <algorithm>

namespace almanac::settlement {
namespace {

constexpr int kTreeHeight = 6;  // tiles

}  // namespace

std::vector<TilePos> standing(const TickContext& context) {
  std::vector<TilePos> sites;
  for (const auto kind : sky::kAll<terrain::Building>) {
    if (!facts_of(kind).has_stages && facts_of(kind).dykes_within == 0)
      std::ranges::copy(context.ground.finished(kind), std::back_inserter(sites));
  }
  return sites;
}

std::vector<Blow> falling_trees(const TickContext& context, int count) {
  constexpr int kSide = 2 * kTreeHeight + 1;
  std::vector<std::tuple<std::int64_t, TilePos, TilePos>> pairs;
  for (const TilePos site : standing(context)) {
    for (int i = 0; i < kSide * kSide && facts_of(context.ground[site].feature).has_roof; ++i) {
      const TilePos at{site.x + i % kSide - kTreeHeight, site.y + i / kSide - kTreeHeight};
      if (context.ground.contains(at) && is_within(at, site, kTreeHeight) &&
          is_forest(context.ground[at].terrain) &&
          context.ground[at].feature == terrain::Feature::kNone)
        pairs.emplace_back(distance_squared(at, site), site, at);
    }
  }
  std::ranges::sort(pairs);
  std::vector<Blow> blows;
  for (const auto& [distance, site, tree] : pairs) {
    if (std::ssize(blows) < count && std::ranges::count(blows, site, &Blow::site) == 0 &&
        std::ranges::count(blows, tree, &Blow::tree) == 0)
      blows.push_back({site, tree});
  }
  return blows;
}

void fell_by_wind(const TickContext& context, TilePos tree) {
  const int wood = context.rules.land.source_cap;
  context.ground.put(tree,
                     {.feature = terrain::Feature::kDeadwood, .progress = wood, .goal = wood});
  std::erase(context.settlement.clearings, tree);
}

void damage(const TickContext& context, TilePos site, const config::Trial& trial) {
  land::Thing building = context.ground.thing(site);
  building.bracing = 0;
  building.progress -= building.goal * trial.damage / 100;
  building.condition =
      building.is_grown() ? terrain::Condition::kSound : terrain::Condition::kDamaged;
  context.ground.put(site, building);
}

std::string ruin_stock(const TickContext& context, const config::Trial& trial, std::int64_t part,
                       std::int64_t whole) {
  terrain::Goods lost;
  for (const Good good : sky::kAll<Good>) {
    int& held = context.settlement.stock[good];
    lost[good] = static_cast<int>(std::int64_t{held} * trial.ruins[good] * part / 100 / whole);
    held -= lost[good];
  }
  return lost == terrain::Goods() ? "" : ", and cost " + terrain::describe(lost);
}

}  // namespace almanac::settlement
