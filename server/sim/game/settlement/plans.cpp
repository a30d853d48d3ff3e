#include "server/sim/game/settlement/plans.hpp"
#include "server/sim/game/settlement/dykes.hpp"
#include "server/sim/game/settlement/great_work.hpp"
#include "server/sim/game/settlement/trials.hpp"

namespace almanac::settlement {
namespace {

using terrain::Building;

int count_with_sites(const TickContext& context, Building kind) {
  return context.count(kind) +
         static_cast<int>(std::ranges::count_if(context.ground.unfinished(), [&](TilePos site) {
           return context.ground[site].feature == feature_of(kind);
         }));
}

// Each bush gives one food a day, in the seasons when it is picked. A field counts as a bush.
bool could_feed(const TickContext& context, int people) {
  const auto bushes = std::ssize(context.settlement.fields) +
                      std::ranges::count_if(context.ground.sources(), [&](TilePos source) {
                        return context.ground[source].feature == terrain::Feature::kBerries;
                      });
  const auto& rules = context.rules.settlers;
  const sky::Calendar& calendar = context.now.calendar();
  std::int64_t days = 0;
  std::int64_t picking_days = 0;
  for (const auto season : calendar.season_indexes()) {
    const int length = calendar.season_starting_in(0, season).span.days();
    const auto like = calendar[calendar.local_season(season, context.now.latitude_deg)].like;
    days += length;
    if (context.rules.settlement.picks_in_winter || like != sky::Season::kWinter)
      picking_days += length;
  }
  return bushes * picking_days * rules.meal * rules.sustenance_ticks >=
         (kDay / kTick) * days * people;
}

std::optional<Building> default_building(const TickContext& context) {
  const auto& rules = context.rules.settlement;
  const int people = context.settlement.population();
  const int beds = count_with_sites(context, Building::kDwelling) * rules.beds_per_dwelling;
  if (beds < people) return Building::kDwelling;
  if (!rules.builds_unordered) return std::nullopt;
  for (const Building kind : {Building::kWorkshop, Building::kFeastHall, Building::kGarden}) {
    if (count_with_sites(context, kind) == 0) return kind;
  }
  const bool may_grow = beds == people && people < rules.max_settlers &&
                        could_feed(context, beds + rules.beds_per_dwelling);
  return may_grow ? std::optional(Building::kDwelling) : std::nullopt;
}

std::optional<play::BuildOrder> own_plan(const TickContext& context) {
  const auto wish = context.settlement.settlers.empty() ? std::nullopt : default_building(context);
  return wish ? std::optional(play::BuildOrder{*wish}) : std::nullopt;
}

bool can_pay_for(const TickContext& context, const play::BuildOrder& order) {
  return shortfall(context.rules.settlement.costs[order.kind], context.settlement.stock) ==
         terrain::Goods();
}

}  // namespace

std::optional<TilePos> choose_site(const TickContext& context, const play::BuildOrder& order) {
  const Ground& ground = context.ground;
  if (order.site && ground.can_reach(*order.site) && is_open_meadow(ground[*order.site]))
    return order.site;
  if (facts_of(order.kind).dykes_within > 0) {
    const auto site = best_dyke_site(context, next_flood_strength(context));
    if (site) return site;
  }
  const auto& fields = context.settlement.fields;
  const auto is_free = [&](TilePos at) {
    return is_open_meadow(ground[at]) && std::ranges::count(fields, at) == 0;
  };
  // When a flood is the next trial, what they are told to build must not undo their dykes.
  const auto trial = next_trial(context);
  const int flood = trial && trial->rules->kind == terrain::TrialKind::kFlood &&
                            !facts_of(order.kind).has_stages && order.gives_way
                        ? next_flood_strength(context)
                        : 0;
  const auto is_open = [&](TilePos at) {
    return is_free(at) && (flood == 0 || !would_flood(context, at, flood));
  };
  if (const auto& facts = facts_of(order.kind);
      facts.waters_within + facts.glazes_within > 0 && !fields.empty()) {
    const auto beside =
        ground.nearest([&](TilePos at) { return is_free(at) && is_within(at, fields.front(), 2); });
    if (beside) return beside;
  }
  const TilePos middle = ground.middle();
  const auto roomy = ground.nearest([&](TilePos at) {
    const int east = at.x - middle.x;
    const int south = at.y - middle.y;
    return is_open(at) && south != 0 && east % 2 == 0 && south % 2 == 0;
  });
  return roomy ? roomy : ground.nearest(is_free);
}

std::optional<play::BuildOrder> next_building(const TickContext& context) {
  return context.settlement.queue.empty() ? own_plan(context) : context.settlement.queue.front();
}

terrain::Goods lacking_for_building(const TickContext& context) {
  const auto order = next_building(context);
  return order ? shortfall(context.rules.settlement.costs[order->kind], context.settlement.stock)
               : terrain::Goods();
}

void begin_building(const TickContext& context) {
  if (!context.ground.unfinished().empty()) return;
  SettlementState& settlement = context.settlement;
  auto& queue = settlement.queue;
  const auto place = std::ranges::find_if(queue, [&](const play::BuildOrder& each) {
    return !each.gives_way || can_pay_for(context, each);
  });
  const auto order = place != queue.end() ? *place : own_plan(context);
  const auto site =
      order && can_pay_for(context, *order) ? choose_site(context, *order) : std::nullopt;
  if (!order || !site) return;
  for (const Good good : sky::kAll<Good>)
    settlement.stock[good] -= context.rules.settlement.costs[order->kind][good];
  if (place != queue.end()) queue.erase(place);
  context.ground.put(*site, site_of(order->kind, context.rules));
}

land::Thing site_of(Building kind, const config::GameSettings& rules) {
  return {.feature = feature_of(kind), .goal = rules.settlement.work[kind]};
}

bool raise(const TickContext& context, TilePos site, int work) {
  if (site == context.ground.great_work()) return raise_great_work(context, work);
  land::Thing building = context.ground.thing(site);
  building.progress = std::min(building.progress + work, building.goal);
  const bool is_repair = building.condition == terrain::Condition::kDamaged;
  if (building.is_grown()) building.condition = terrain::Condition::kSound;
  context.ground.put(site, building);
  if (!building.is_grown()) return false;
  std::erase(context.settlement.fields, site);
  auto clause = fmt::format("a {} was {}", sky::spoken(building.feature),
                            is_repair ? "repaired" : "finished");
  const bool is_first = !is_repair && context.count(building_of(building.feature)) == 1 &&
                        facts_of(building.feature).dykes_within == 0;
  context.add_entry(is_repair ? Topic::kRepair : Topic::kBuilding, std::move(clause), is_first);
  return true;
}

}  // namespace almanac::settlement
