#include "server/sim/settlement/tick_context.hpp"

namespace almanac::settlement {
namespace {

void append(const TickContext& context, std::vector<play::ChronicleEntry>& entries, Topic topic,
            std::string clause) {
  entries.push_back(
      {.number = successor(entries.empty() ? play::EntryNumber{} : entries.back().number),
       .time = context.now.date.time,
       .day = context.settlement.day(),
       .text = std::move(clause),
       .topic = topic});
  entries.back().set_season(context.now.named_season());
}

}  // namespace

void TickContext::add_entry(Topic topic, std::string clause) const {
  auto& entries = settlement.chronicle;
  append(*this, entries, topic, std::move(clause));
  if (entries.size() > kMaxChronicle) entries.erase(entries.begin());
}

void TickContext::add_milestone(Topic topic, std::string clause) const {
  auto& entries = settlement.milestones;
  append(*this, entries, topic, std::move(clause));
  if (entries.size() > kFirstMilestones + kLatestMilestones)
    entries.erase(entries.begin() + kFirstMilestones);
}

}  // namespace almanac::settlement
