#include "server/sim/play/moderation.hpp"

#include <set>
#include "server/sim/play/accounts.hpp"
#include "shared/time/time_text.hpp"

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

Result<world::Player> ban(world::World& world, SessionManager& sessions,
                          const world::Author& author, const ModerationCommand& command,
                          bool banned) {
  const auto opened = open_case(world, command);
  if (!opened) return pass_on(opened);
  const auto& [player, reason] = *opened;
  world.roster().set_banned(*player, banned);
  player->ban_reason = banned ? reason : "";
  if (banned)
    sessions.dismiss(*player, {Reason::kBanned,
                               "an operator has banned you from this world" + opened->because()});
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

Result<std::string> delete_player(world::World& world, SessionManager& sessions,
                                  const world::Author& author, std::string_view name,
                                  bool is_dry_run) {
  const auto found = find_player(world, name);
  if (!found) return pass_on(found);
  const world::Player player = **found;
  if (player.banned)
    return refuse(Reason::kBlocked,
                  "{} is banned, and deleting the name would free it; unban it first",
                  text::quote(player.name));
  if (folded_owners(world.view()).contains(text::fold(player.name)))
    return refuse(Reason::kBlocked,
                  "{} owns a settlement; `player reset` lets someone else take over both",
                  text::quote(player.name));
  if (is_dry_run) return player.name;
  sessions.dismiss(**found, {Reason::kKicked, "an operator has deleted your name"});
  world.remove_player(player.id);
  world.audit(author, "player delete", player.name);
  return player.name;
}

Absentees delete_absentees(world::World& world, const world::Author& author, RealDuration away_for,
                           bool is_dry_run) {
  const auto owners = folded_owners(world.view());
  Absentees found;
  std::vector<world::PlayerId> ids;
  for (const auto& [id, player] : world.roster().all()) {
    if (world.view().utc() - player.last_seen < away_for || world.roster().present().contains(id))
      continue;
    if (player.banned || (!owners.empty() && owners.contains(text::fold(player.name)))) {
      ++found.kept;
    } else if (++found.matching; ids.size() < Absentees::kMostAtOnce) {
      ids.push_back(id);
      found.deleted.push_back(player.name);
    }
  }
  if (is_dry_run || ids.empty()) return found;
  for (const world::PlayerId id : ids) world.remove_player(id);
  world.audit(
      author, "player delete",
      fmt::format("away for {}: {}", sky::format_duration(away_for), text::list(found.deleted)));
  return found;
}

}  // namespace almanac::play
