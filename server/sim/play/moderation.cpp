#include "server/sim/play/moderation.hpp"

#include <set>
#include "server/sim/play/accounts.hpp"

namespace almanac::play {
namespace {

struct Case {
  world::Player* player;
  std::string reason;

  std::string because() const { return reason.empty() ? "" : ": " + reason; }
};

Result<Case> open_case(world::World& world, const ModerationCommand& command) {
  const auto player = find_player(world, command.name);
  if (!player) return pass_on(player);
  if (text::trim(command.reason).empty()) return Case{*player, ""};
  const auto reason = text::clean_line("a reason", command.reason, text::kMaxLineLength);
  if (!reason) return pass_on(reason);
  return Case{*player, *reason};
}

std::set<std::string> folded_owners(const world::View& view) {
  std::set<std::string> owners;
  for (std::size_t i = 0; i < view.settlements->size(); ++i) {
    if (const auto& owner = (*view.settlements)[i].owner) owners.insert(text::fold(*owner));
  }
  return owners;
}

}  // namespace

Result<world::Player> kick(world::World& world, SessionManager& sessions,
                           const world::Author& author, const ModerationCommand& command) {
  const auto opened = open_case(world, command);
  if (!opened) return pass_on(opened);
  const auto& [player, reason] = *opened;
  if (!sessions.dismiss(*player, {Reason::kKicked, "an operator has removed you from the game" +
                                                       opened->because()})) {
    return refuse(Reason::kUnknownPlayer, "{} is not in the game", text::quote(player->name));
  }
  world.audit(author, "player kick", player->name + opened->because());
  return *player;
}

std::vector<world::Player*> affected_by_ban(world::Roster& roster, const world::Player& player,
                                            bool banned) {
  auto others = roster.invited_with(player);
  if (!banned && (!player.banned || std::ranges::any_of(others, &world::Player::banned))) return {};
  return others;
}

Result<world::Player> ban(world::World& world, SessionManager& sessions,
                          const world::Author& author, const ModerationCommand& command,
                          bool banned) {
  const auto opened = open_case(world, command);
  if (!opened) return pass_on(opened);
  const auto& [player, reason] = *opened;
  world.roster().set_banned(*player, banned);
  player->ban_reason = banned ? reason : "";
  if (banned) {
    const Refusal why{Reason::kBanned,
                      "an operator has banned you from this world" + opened->because()};
    sessions.dismiss(*player, why);
    for (const auto* other : world.roster().invited_with(*player)) sessions.dismiss(*other, why);
  } else if (world.roster().ban_on(*player) != nullptr) {
    // Another's ban goes on covering the invitation, so the name is parted from it.
    world.roster().set_invitation(*player, {});
  }
  world.save(*player);
  world.audit(author, banned ? "player ban" : "player unban", player->name + opened->because());
  return *player;
}

Result<world::Player> reset(world::World& world, SessionManager& sessions,
                            const world::Author& author, std::string_view name, bool wipe) {
  const auto found = find_player(world, name);
  if (!found) return pass_on(found);
  world::Player& player = **found;
  sessions.dismiss(player, {Reason::kKicked, "an operator has reset your name"});
  player.token_hash.clear();
  if (wipe) start_over(world, player);
  world.save(player);
  world.audit(author, "player reset", player.name + (wipe ? ", wiped" : ""));
  return player;
}

Result<Deletion> plan_deletion(world::World& world, std::string_view name) {
  const auto found = find_player(world, name);
  if (!found) return pass_on(found);
  const world::Player& player = **found;
  if (world.roster().ban_on(player) != nullptr)
    return refuse(Reason::kBlocked,
                  "{} is banned, and deleting the name would free it; unban it first",
                  text::quote(player.name));
  if (folded_owners(world.view()).contains(text::fold(player.name)))
    return refuse(Reason::kBlocked,
                  "{} owns a settlement; resetting the player lets someone else take over both",
                  text::quote(player.name));
  return Deletion{{*found}};
}

Deletion plan_deletion(world::World& world, RealDuration away_for) {
  const auto owners = folded_owners(world.view());
  world::Roster& roster = world.roster();
  Deletion found;
  for (const auto& [id, player] : roster.all()) {
    if (world.view().utc() - player.last_seen < away_for || roster.present().contains(id)) continue;
    if (roster.ban_on(player) != nullptr ||
        (!owners.empty() && owners.contains(text::fold(player.name)))) {
      ++found.kept;
    } else {
      found.players.push_back(&roster.at(id));
    }
  }
  return found;
}

void delete_players(world::World& world, SessionManager& sessions, const world::Author& author,
                    std::span<world::Player* const> players, const std::string& why) {
  if (players.empty()) return;
  std::vector<std::string> names;
  for (const world::Player* player : players) {
    names.push_back(player->name);
    sessions.dismiss(*player, {Reason::kKicked, "an operator has deleted your name"});
    world.remove_player(player->id);
  }
  world.audit(author, "player delete", (why.empty() ? "" : why + ": ") + text::list(names));
}

}  // namespace almanac::play
