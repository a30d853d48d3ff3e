// Which entries a settlement's chronicle keeps. Their numbers never fall.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "shared/game/play/settlement.hpp"

namespace almanac::settlement {

// Of entries before the latest of these, only milestones are kept.
inline constexpr std::int64_t kRecentEntries = 200;

inline std::span<const play::ChronicleEntry> entries_after(
    const std::vector<play::ChronicleEntry>& chronicle, play::EntryNumber number) {
  return {std::ranges::upper_bound(chronicle, number, {}, &play::ChronicleEntry::number),
          chronicle.end()};
}

// The database keeps every milestone. In memory, those between the first and the latest are
// dropped.
inline void trim_chronicle(std::vector<play::ChronicleEntry>& chronicle) {
  constexpr int kFirstMilestones = 50;
  constexpr int kLatestMilestones = 250;
  if (chronicle.empty()) return;
  const play::EntryNumber last_old{raw(chronicle.back().number) - kRecentEntries};
  const auto recent = chronicle.end() - std::ssize(entries_after(chronicle, last_old));
  const auto old_end = chronicle.erase(
      std::remove_if(chronicle.begin(), recent, [](const auto& old) { return !old.is_milestone; }),
      recent);
  if (old_end - chronicle.begin() > kFirstMilestones + kLatestMilestones)
    chronicle.erase(chronicle.begin() + kFirstMilestones, old_end - kLatestMilestones);
}

}  // namespace almanac::settlement
