// Everyone who has joined, and who is in the game now. Owned by the world's thread.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "server/sim/game/state/player.hpp"
#include "shared/base/names/lookalikes.hpp"

namespace almanac::game {

class Roster {
 public:
  explicit Roster(const std::vector<Player>& saved) {
    for (const Player& player : saved) add(player);
  }

  // The returned reference stays valid until remove().
  Player& add(const Player& player) {
    by_name_[text::fold(player.name)] = player.id;
    lookalikes_.add(player.name, player.id);
    if (player.banned) banned_.emplace(player.invitation.id, player.id);
    return all_[player.id] = player;
  }

  // The player must not be present or banned.
  void remove(PlayerId id) {
    const auto removed = all_.extract(id);
    by_name_.erase(text::fold(removed.mapped().name));
    lookalikes_.remove(removed.mapped().name, id);
  }

  // A player whose name could be taken for this one, which must have passed text::clean_line().
  const Player* lookalike_of(std::string_view name) const {
    const auto id = lookalikes_.find(name);
    return id ? &all_.at(*id) : nullptr;
  }

  Player& at(PlayerId id) { return all_.at(id); }

  // Ignores letter case.
  Player* find(std::string_view name) {
    const auto found = by_name_.find(text::fold(text::trim(name)));
    return found == by_name_.end() ? nullptr : &all_.at(found->second);
  }

  void set_banned(Player& player, bool banned) {
    player.banned = banned;
    if (banned) {
      banned_.emplace(player.invitation.id, player.id);
    } else {
      banned_.erase({player.invitation.id, player.id});
    }
  }

  void set_invitation(Player& player, Invitation invitation) {
    const bool was_banned = player.banned;
    set_banned(player, false);
    player.invitation = std::move(invitation);
    set_banned(player, was_banned);
  }

  // A banned player who joined with this invitation, if there is one.
  const Player* banned_with(const Invitation& invitation) const {
    const auto found = banned_.lower_bound({invitation.id, PlayerId{}});
    const bool is_found =
        !invitation.id.empty() && found != banned_.end() && found->first == invitation.id;
    return is_found ? &all_.at(found->second) : nullptr;
  }

  // The player whose ban keeps this one out: the same player, another with the same invitation, or
  // nobody.
  const Player* ban_on(const Player& player) const {
    return player.banned ? &player : banned_with(player.invitation);
  }

  // The other players of this one's invitation.
  std::vector<Player*> invited_with(const Player& player) {
    std::vector<Player*> others;
    if (player.invitation.id.empty()) return others;
    for (auto& [id, other] : all_) {
      if (id != player.id && other.invitation.id == player.invitation.id) others.push_back(&other);
    }
    return others;
  }

  const std::map<PlayerId, Player>& all() const { return all_; }
  const std::map<PlayerId, Player*>& present() const { return present_; }

  void enter(Player& player) { present_[player.id] = &player; }
  void leave(const Player& player) { present_.erase(player.id); }

 private:
  std::map<PlayerId, Player> all_;
  std::map<std::string, PlayerId> by_name_;
  names::LookalikeIndex<PlayerId> lookalikes_;
  std::map<PlayerId, Player*> present_;
  std::set<std::pair<std::string, PlayerId>> banned_;  // by the id of the invitation
};

}  // namespace almanac::game
