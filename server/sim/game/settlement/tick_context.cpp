#include "server/sim/game/settlement/tick_context.hpp"
#include "server/sim/game/settlement/chronicle.hpp"

namespace almanac::settlement {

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
