#include "server/sim/game/settlement/tick_context.hpp"
#include "server/sim/game/settlement/chronicle.hpp"

namespace almanac::settlement {

Result<void> pay(const terrain::Goods& cost, std::string_view what, terrain::Goods& stock,
                 terrain::Goods& pack) {
  const terrain::Goods lacking = terrain::shortfall(terrain::shortfall(cost, stock), pack);
  if (lacking != terrain::Goods()) {
    return refuse(Reason::kNotEnough, "{} takes {}, and you lack {}.", what,
                  terrain::describe(cost), terrain::describe(lacking));
  }
  for (const Good good : sky::kAll<Good>) {
    const int from_stock = std::min(cost[good], stock[good]);
    stock[good] -= from_stock;
    pack[good] -= cost[good] - from_stock;
  }
  return {};
}

void TickContext::add_entry(Topic topic, std::string clause, bool is_milestone) const {
  settlement.chronicle.push_back({.number = successor(settlement.last_entry()),
                                  .time = now.date.time,
                                  .day = settlement.day(),
                                  .text = std::move(clause),
                                  .topic = topic,
                                  .is_milestone = is_milestone});
  settlement.chronicle.back().set_season(now.named_season());
  trim_chronicle(settlement.chronicle);
}

}  // namespace almanac::settlement
