#include "server/colony/plans.hpp"

namespace almanac::colony {
namespace {

using terrain::Building;

int count_with_sites(const Life& life, Building kind) {
  return life.count(kind) +
         static_cast<int>(std::ranges::count_if(life.ground.unfinished(), [&](TilePos site) {
           return life.ground[site].feature == feature_of(kind);
         }));
}

// Each bush gives one food a day, in the seasons when it is picked.
bool could_feed(const Life& life, int people) {
  const auto bushes = std::ranges::count_if(life.ground.sources(), [&](TilePos source) {
    return life.ground[source].feature == terrain::Feature::kBerries;
  });
  const auto& rules = life.rules.settlers;
  const int seasons = life.rules.settlement.picks_in_winter ? 4 : 3;
  return bushes * seasons * rules.meal * rules.sustenance_ticks >= (kDay / kTick) * 4 * people;
}

std::optional<Building> own_wish(const Life& life) {
  const auto& rules = life.rules.settlement;
  const int people = life.colony.population();
  const int beds = count_with_sites(life, Building::kDwelling) * rules.beds_per_dwelling;
  if (beds < people) return Building::kDwelling;
  for (const Building kind : {Building::kWorkshop, Building::kFeastHall, Building::kGarden}) {
    if (count_with_sites(life, kind) == 0) return kind;
  }
  const bool may_grow = beds == people && people < rules.max_settlers &&
                        could_feed(life, beds + rules.beds_per_dwelling);
  return may_grow ? std::optional(Building::kDwelling) : std::nullopt;
}

// Off the trail and with room around it, if there is such a place.
std::optional<TilePos> choose_site(const Ground& ground, std::optional<TilePos> asked) {
  const auto is_open = [&](TilePos at) { return is_open_meadow(ground[at]); };
  if (asked && ground.can_reach(*asked) && is_open(*asked)) return asked;
  const TilePos middle = ground.middle();
  const auto roomy = ground.nearest([&](TilePos at) {
    const int east = at.x - middle.x;
    const int south = at.y - middle.y;
    return is_open(at) && south != 0 && east % 2 == 0 && south % 2 == 0;
  });
  return roomy ? roomy : ground.nearest(is_open);
}

}  // namespace

std::optional<play::BuildOrder> next_building(const Life& life) {
  if (!life.colony.queue.empty()) return life.colony.queue.front();
  const auto wish = life.colony.settlers.empty() ? std::nullopt : own_wish(life);
  return wish ? std::optional(play::BuildOrder{*wish}) : std::nullopt;
}

terrain::Goods lacking_for_building(const Life& life) {
  const auto order = next_building(life);
  return order ? shortfall(life.rules.settlement.costs[order->kind], life.colony.stock)
               : terrain::Goods();
}

void begin_building(const Life& life) {
  if (!life.ground.unfinished().empty()) return;
  const auto order = next_building(life);
  if (!order) return;
  Colony& colony = life.colony;
  const terrain::Goods& cost = life.rules.settlement.costs[order->kind];
  if (shortfall(cost, colony.stock) != terrain::Goods()) return;
  const auto site = choose_site(life.ground, order->site);
  if (!site) return;
  for (const Good good : sky::kAll<Good>) colony.stock[good] -= cost[good];
  if (!colony.queue.empty()) colony.queue.erase(colony.queue.begin());
  life.ground.put(*site, {.feature = feature_of(order->kind), .goal = terrain::kFinished});
}

bool raise(const Life& life, TilePos site, int work) {
  land::Thing building = life.ground.thing(site);
  building.progress = std::min(building.progress + work, building.goal);
  life.ground.put(site, building);
  if (building.progress < building.goal) return false;
  life.note("a {} was finished", sky::spaced(sky::name(building.feature)));
  return true;
}

}  // namespace almanac::colony
