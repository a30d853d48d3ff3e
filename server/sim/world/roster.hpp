// Everyone who has ever joined, and who is in the game now. Owned by the world's thread.
#pragma once

#include <map>
#include <vector>

#include "server/sim/world/player.hpp"

namespace almanac::world {

class Roster {
 public:
  explicit Roster(const std::vector<Player>& saved) {
    for (const Player& player : saved) add(player);
  }

  // The returned reference stays valid, because players are never moved or removed.
  Player& add(const Player& player) {
    by_name_[text::fold(player.name)] = player.id;
    return all_[player.id] = player;
  }

  PlayerId next_id() const { return successor(all_.empty() ? PlayerId{} : all_.rbegin()->first); }

  // Ignores letter case.
  Player* find(std::string_view name) {
    const auto found = by_name_.find(text::fold(text::trim(name)));
    return found == by_name_.end() ? nullptr : &all_.at(found->second);
  }

  const std::map<PlayerId, Player>& all() const { return all_; }
  const std::map<PlayerId, Player*>& present() const { return present_; }

  void enter(Player& player) { present_[player.id] = &player; }
  void leave(const Player& player) { present_.erase(player.id); }

 private:
  std::map<PlayerId, Player> all_;
  std::map<std::string, PlayerId> by_name_;
  std::map<PlayerId, Player*> present_;
};

}  // namespace almanac::world
