#include "server/sim/game/settlement/steering.hpp"

#include "server/sim/game/settlement/goals.hpp"
#include "server/sim/game/settlement/great_work.hpp"
#include "server/sim/game/settlement/people.hpp"
#include "server/sim/game/settlement/plans.hpp"
#include "server/sim/game/settlement/revels.hpp"
#include "server/sim/game/settlement/spirit.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::settlement {
namespace {

Result<Settler*> find_settler(SettlementState& settlement, std::string_view typed) {
  const auto wanted = text::fold(text::trim(typed));
  std::vector<Settler*> begun;
  std::vector<std::string> names;
  for (Settler& settler : settlement.settlers) {
    const auto name = text::fold(settler.name);
    if (name == wanted) return &settler;
    if (!wanted.empty() && name.starts_with(wanted)) begun.push_back(&settler);
    names.push_back(settler.name);
  }
  if (begun.size() == 1) return begun.front();
  return refuse(Reason::kUnknownName, "no settler is called {}; {}", text::quote(typed),
                text::suggest(typed, names));
}

// It is left unsaid if it is under an hour.
std::string labour_for(const TickContext& context, terrain::Building kind) {
  int per_tick = 0;
  for (const Settler& settler : context.settlement.settlers)
    per_tick +=
        settler.role == Role::kBuilder ? work_per_tick(context, settler, Skill::kBuilding) : 0;
  const auto hours =
      per_tick == 0 ? 0 : context.rules.settlement.work[kind] / per_tick * kTick / kHour;
  return hours == 0 ? ""
                    : fmt::format(", and {} of the builders' work", text::count_of(hours, "hour"));
}

}  // namespace

Result<std::string> queue_building(const TickContext& context, const play::BuildOrder& order) {
  auto& queue = context.settlement.queue;
  if (terrain::Goods none; facts_of(order.kind).has_stages)
    return begin_stage(context, choose_site(context, order), none);
  if (queue.size() >= kMaxQueue)
    return refuse(Reason::kOverLimit, "The queue is full: it holds {} buildings.", kMaxQueue);
  if (const auto allowed = may_build(context, order.kind); !allowed) return pass_on(allowed);
  if (order.site &&
      !(context.ground.can_reach(*order.site) && is_open_meadow(context.ground[*order.site]))) {
    return refuse(
        Reason::kNothingThere,
        "A building needs open meadow on the settlement's land that settlers can get to.");
  }
  queue.push_back({order.kind, order.site, true});
  const terrain::Goods& cost = context.rules.settlement.costs[order.kind];
  const terrain::Goods lacking = shortfall(cost, context.settlement.stock);
  return fmt::format("A {} is number {} in the queue. It takes {}{}.{}", sky::spoken(order.kind),
                     queue.size(), terrain::describe(cost), labour_for(context, order.kind),
                     lacking == terrain::Goods()
                         ? ""
                         : fmt::format(" It waits for {}.", terrain::describe(lacking)));
}

Result<std::string> cancel_building(const TickContext& context, std::optional<int> place) {
  auto& queue = context.settlement.queue;
  if (queue.empty()) return refuse(Reason::kNothingThere, "The queue is empty.");
  const auto number = place.value_or(static_cast<int>(queue.size()));
  if (number < 1 || number > std::ssize(queue))
    return refuse(Reason::kBadArgument, "The queue has places 1 to {}, not {}.", queue.size(),
                  number);
  const auto order = queue.begin() + number - 1;
  auto sentence = fmt::format("The {} is out of the queue.", sky::spoken(order->kind));
  queue.erase(order);
  return sentence;
}

Result<std::string> assign_role(const TickContext& context, std::string_view typed, Role role) {
  return find_settler(context.settlement, typed).map([&](Settler* settler) {
    settler->role = role;
    return fmt::format("{} is now a {}.", settler->name, sky::name(role));
  });
}

Result<std::string> mark_clearings(const TickContext& context, std::optional<TilePos> tile,
                                   int count) {
  auto& marked = context.settlement.clearings;
  if (count < 1) return refuse(Reason::kBadArgument, "Mark at least one tile, not {}.", count);
  if (marked.size() + static_cast<std::size_t>(count) > kMaxClearings)
    return refuse(Reason::kOverLimit, "At most {} tiles can be marked at once.", kMaxClearings);
  const auto suits = [&](TilePos at) {
    return tile.value_or(at) == at && is_clearable(context.ground[at]) &&
           std::ranges::count(marked, at) == 0;
  };
  const std::size_t before = marked.size();
  for (int i = 0; i < count; ++i) {
    if (const auto found = context.ground.nearest(suits)) marked.push_back(*found);
  }
  if (marked.size() == before) {
    return refuse(Reason::kNothingThere,
                  "There is no unmarked young forest {} that settlers can get to.",
                  tile ? "there" : "on the settlement's land");
  }
  const auto tiles = static_cast<int>(marked.size());
  const int spirit = std::min(
      kFull, context.settlement.spirit + tiles * context.rules.spirit.clearing[context.now.season]);
  return fmt::format(
      "{} marked for clearing: {} wood, and the forest's anger would rise to {} ({}).",
      tiles == 1 ? "One tile is" : fmt::format("{} tiles are", tiles),
      tiles * context.rules.play.clearing_wood, spirit,
      sky::name(tier_of_spirit(spirit, context.rules.spirit)));
}

Result<std::string> spare_forest(const TickContext& context) {
  if (context.settlement.clearings.empty())
    return refuse(Reason::kNothingThere, "No forest is marked for clearing.");
  context.settlement.clearings.clear();
  return "The marked forest is spared.";
}

Result<std::string> call_revel(const TickContext& context) {
  if (context.settlement.revel) return refuse(Reason::kNotNeeded, "A revel is under way.");
  if (const auto needs = revel_needs(context); !needs.empty())
    return refuse(Reason::kNotEnough, "A revel needs {}.", needs);
  begin_revel(context);
  return "The settlers gather at the feast hall.";
}

}  // namespace almanac::settlement
