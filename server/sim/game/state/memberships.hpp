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
  // What must be saved is added to `records`, which must outlive this object.
  Memberships(const std::vector<Membership>& saved, std::vector<Record>& records);

  const Membership* find(SettlementId settlement, PlayerId player) const;
  std::vector<Membership> of(SettlementId settlement) const;
  std::vector<Membership> of(PlayerId player) const;

  // Rises whenever anyone is invited, joins or leaves.
  std::int64_t version() const { return version_; }

  void put(const Membership& membership);
  void erase(SettlementId settlement, PlayerId player);

  // Losing this in a crash only repeats some news, so it waits for save_told().
  void mark_told(SettlementId settlement, PlayerId player, play::EntryNumber told);
  void save_told();

 private:
  using Key = std::pair<SettlementId, PlayerId>;

  std::vector<Record>& records_;
  std::map<Key, Membership> all_;
  std::set<std::pair<PlayerId, SettlementId>> by_player_;
  std::set<Key> unsaved_;
  std::int64_t version_ = 0;
};

}  // namespace almanac::game
