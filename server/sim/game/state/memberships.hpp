// Who belongs to which settlement besides its founder, and who is invited to. Owned by the world's
// thread.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "server/sim/game/state/records.hpp"

namespace almanac::game {

class Memberships {
 public:
  explicit Memberships(const std::vector<Membership>& saved);

  const Membership* find(SettlementId settlement, PlayerId player) const;
  std::vector<Membership> of(SettlementId settlement) const;
  std::vector<Membership> of(PlayerId player) const;

  // Rises whenever anyone is invited, joins or leaves.
  std::int64_t version() const { return version_; }

  // These add what must be saved to `records`.
  void put(const Membership& membership, std::vector<Record>& records);
  void erase(SettlementId settlement, PlayerId player, std::vector<Record>& records);

  // Losing this in a crash only repeats some news, so it waits for save_told().
  void mark_told(SettlementId settlement, PlayerId player, play::EntryNumber told);
  void save_told(std::vector<Record>& records);

 private:
  using Key = std::pair<SettlementId, PlayerId>;

  std::map<Key, Membership> all_;
  std::set<std::pair<PlayerId, SettlementId>> by_player_;
  std::set<Key> unsaved_;
  std::int64_t version_ = 0;
};

}  // namespace almanac::game
