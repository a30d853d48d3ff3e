#include "server/sim/game/settlement/dykes.hpp"

#include <algorithm>

#include "server/sim/game/settlement/wreckage.hpp"
#include "shared/base/text/integer.hpp"

namespace almanac::settlement {
namespace {

using terrain::Building;

bool is_dyked(std::span<const TilePos> dykes, TilePos at) {
  return std::ranges::any_of(dykes, [&](TilePos dyke) {
    return squares_between(dyke, at) <= facts_of(Building::kDyke).dykes_within;
  });
}

// What a flood would cover once the dykes that are begun or planned stand.
class DykePlan {
 public:
  DykePlan(const TickContext& context, int strength)
      : context_(context), buildings_(valuables(context)), fields_(context.settlement.fields) {
    std::vector<TilePos> begun;
    for (const TilePos site : context.ground.unfinished())
      (facts_of(context.ground[site].feature).dykes_within > 0 ? begun : buildings_)
          .push_back(site);
    for (const play::BuildOrder& order : context.settlement.queue) {
      if (order.site && facts_of(order.kind).dykes_within == 0) buildings_.push_back(*order.site);
    }
    for (auto* places : {&buildings_, &fields_})
      std::erase_if(*places, [&](TilePos at) { return !would_flood(context, at, strength); });
    for (const TilePos site : begun) add(site);
  }

  // Returns whether the dyke keeps a building dry.
  bool add(TilePos dyke) {
    const auto is_kept = [&](TilePos at) { return is_dyked({&dyke, 1}, at); };
    std::erase_if(fields_, is_kept);
    return std::erase_if(buildings_, is_kept) > 0;
  }

  // A dyke for the buildings leaves the fields their silt, so that one more is the players' choice.
  std::optional<TilePos> best_site() const {
    constexpr int kPerBuilding = 30;  // more than the fields in a dyke's reach
    const int per_field = !buildings_.empty() && context_.rules.farming.silt_percent > 0 ? -1 : 1;
    const Ground& ground = context_.ground;
    std::pair<std::int64_t, std::optional<TilePos>> best;
    for (int index = 0; index < terrain::kPlotTiles; ++index) {
      const TilePos site = tile_at(ground.record().id, index);
      if (!ground.can_reach(site) || !is_open_meadow(ground[site])) continue;
      const auto is_kept = [&](TilePos at) { return is_dyked({&site, 1}, at); };
      const std::int64_t worth = kPerBuilding * std::ranges::count_if(buildings_, is_kept) +
                                 per_field * std::ranges::count_if(fields_, is_kept);
      if (worth > best.first && std::ranges::count(context_.settlement.fields, site) == 0)
        best = {worth, site};
    }
    return best.second;
  }

  bool keeps_buildings_dry() const { return buildings_.empty(); }

 private:
  const TickContext& context_;
  std::vector<TilePos> buildings_;
  std::vector<TilePos> fields_;
};

}  // namespace

std::vector<TilePos> valuables(const TickContext& context) {
  auto sites = standing(context);
  if (std::ranges::count(sites, context.ground.middle()) == 0)
    sites.push_back(context.ground.middle());
  return sites;
}

bool would_flood(const TickContext& context, TilePos at, int strength) {
  const terrain::Terrain ground = context.ground[at].terrain;
  return ground != terrain::Terrain::kWater && ground != terrain::Terrain::kWall &&
         context.ground.basin().tiles_from_water(index_of(at)) <= strength &&
         !is_dyked(context.ground.finished(Building::kDyke), at);
}

std::optional<TilePos> best_dyke_site(const TickContext& context, int strength) {
  return DykePlan(context, strength).best_site();
}

std::string advice_on_dykes(const TickContext& context, int strength) {
  DykePlan plan(context, strength);
  bool has_any = false;
  for (const TilePos site : context.ground.unfinished())
    has_any |= facts_of(context.ground[site].feature).dykes_within > 0;
  for (const play::BuildOrder& order : context.settlement.queue) {
    if (facts_of(order.kind).dykes_within == 0) continue;
    has_any = true;
    if (const auto site = order.site ? order.site : plan.best_site()) plan.add(*site);
  }
  int lacking = 0;
  for (; !plan.keeps_buildings_dry(); ++lacking) {
    const auto site = plan.best_site();
    if (!site || !plan.add(*site)) return "There is no room for dykes to keep it all out.";
  }
  if (lacking == 0) return "The dykes that are ordered will do, if they stand by then.";
  return fmt::format("Build {} for the buildings.",
                     text::count_of(lacking, has_any ? "more dyke" : "dyke"));
}

}  // namespace almanac::settlement
