#include "server/sim/game/state/memberships.hpp"

#include <utility>

namespace almanac::game {

Memberships::Memberships(const std::vector<Membership>& saved, std::vector<Record>& records)
    : records_(records) {
  for (const Membership& each : saved) {
    all_[{each.settlement, each.player}] = each;
    by_player_.emplace(each.player, each.settlement);
  }
}

const Membership* Memberships::find(SettlementId settlement, PlayerId player) const {
  const auto found = all_.find({settlement, player});
  return found == all_.end() ? nullptr : &found->second;
}

std::vector<Membership> Memberships::of(SettlementId settlement) const {
  std::vector<Membership> found;
  for (auto each = all_.lower_bound({settlement, {}});
       each != all_.end() && each->first.first == settlement; ++each)
    found.push_back(each->second);
  return found;
}

std::vector<Membership> Memberships::of(PlayerId player) const {
  std::vector<Membership> found;
  for (auto each = by_player_.lower_bound({player, {}});
       each != by_player_.end() && each->first == player; ++each)
    found.push_back(all_.at({each->second, player}));
  return found;
}

void Memberships::put(const Membership& membership) {
  all_[{membership.settlement, membership.player}] = membership;
  by_player_.emplace(membership.player, membership.settlement);
  records_.emplace_back(membership);
  ++version_;
}

void Memberships::erase(SettlementId settlement, PlayerId player) {
  all_.erase({settlement, player});
  by_player_.erase({player, settlement});
  unsaved_.erase({settlement, player});
  records_.emplace_back(ErasedMembership{settlement, player});
  ++version_;
}

void Memberships::mark_told(SettlementId settlement, PlayerId player, play::EntryNumber told) {
  all_.at({settlement, player}).told = told;
  unsaved_.emplace(settlement, player);
}

void Memberships::save_told() {
  for (const Key& key : std::exchange(unsaved_, {})) records_.emplace_back(all_.at(key));
}

}  // namespace almanac::game
