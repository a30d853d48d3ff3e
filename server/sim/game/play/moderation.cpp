#include "server/sim/game/play/moderation.hpp"

#include <set>
#include "server/sim/game/play/accounts.hpp"

namespace almanac::play {
namespace {

struct Case {
  game::Player* player;
  std::string reason;

  std::string because() const { return reason.empty() ? "" : ": " + reason; }
};

Result<Case> open_case(game::Game& game, const ModerationCommand& command) {
  const auto player = find_player(game, command.name);
  if (!player) return pass_on(player);
  if (text::trim(command.reason).empty()) return Case{*player, ""};
  const auto reason = text::clean_line("a reason", command.reason, text::kMaxLineLength);
  if (!reason) return pass_on(reason);
  return Case{*player, *reason};
}

std::set<std::string> folded_owners(const game::Game& game) {
  std::set<std::string> owners;
  for (const game::Settlement& each : game.settlements()) {
    if (each.owner) owners.insert(text::fold(*each.owner));
  }
  return owners;
}

}  // namespace

Result<game::Player> kick(game::Game& game, SessionManager& sessions, const world::Author& author,
                          const ModerationCommand& command) {
  const auto opened = open_case(game, command);
  if (!opened) return pass_on(opened);
  const auto& [player, reason] = *opened;
  if (!sessions.dismiss(*player, {Reason::kKicked, "an operator has removed you from the game" +
                                                       opened->because()})) {
    return refuse(Reason::kUnknownPlayer, "{} is not in the game", text::quote(player->name));
  }
  game.world().audit(author, "player kick", player->name + opened->because());
  return *player;
}

std::vector<game::Player*> affected_by_ban(game::Roster& roster, const game::Player& player,
                                           bool banned) {
  auto others = roster.invited_with(player);
  if (!banned && (!player.banned || std::ranges::any_of(others, &game::Player::banned))) return {};
  return others;
}

Result<game::Player> ban(game::Game& game, SessionManager& sessions, const world::Author& author,
                         const ModerationCommand& command, bool banned) {
  const auto opened = open_case(game, command);
  if (!opened) return pass_on(opened);
  const auto& [player, reason] = *opened;
  game.roster().set_banned(*player, banned);
  player->ban_reason = banned ? reason : "";
  if (banned) {
    const Refusal why{Reason::kBanned,
                      "an operator has banned you from this world" + opened->because()};
    sessions.dismiss(*player, why);
    for (const auto* other : game.roster().invited_with(*player)) sessions.dismiss(*other, why);
  } else if (game.roster().ban_on(*player) != nullptr) {
    // Another's ban goes on covering the invitation, so the name is parted from it.
    game.roster().set_invitation(*player, {});
  }
  game.save(*player);
  game.world().audit(author, banned ? "player ban" : "player unban",
                     player->name + opened->because());
  return *player;
}

Result<game::Player> reset(game::Game& game, SessionManager& sessions, const world::Author& author,
                           std::string_view name, bool wipe) {
  const auto found = find_player(game, name);
  if (!found) return pass_on(found);
  game::Player& player = **found;
  sessions.dismiss(player, {Reason::kKicked, "an operator has reset your name"});
  player.token_hash.clear();
  if (wipe) start_over(game, player);
  game.save(player);
  game.world().audit(author, "player reset", player.name + (wipe ? ", wiped" : ""));
  return player;
}

Result<Deletion> plan_deletion(game::Game& game, std::string_view name) {
  const auto found = find_player(game, name);
  if (!found) return pass_on(found);
  const game::Player& player = **found;
  if (game.roster().ban_on(player) != nullptr)
    return refuse(Reason::kBlocked,
                  "{} is banned, and deleting the name would free it; unban it first",
                  text::quote(player.name));
  if (folded_owners(game).contains(text::fold(player.name)))
    return refuse(Reason::kBlocked, "{} owns a settlement; hand it over or remove it first",
                  text::quote(player.name));
  return Deletion{{*found}};
}

Deletion plan_deletion(game::Game& game, RealDuration away_for) {
  const auto owners = folded_owners(game);
  game::Roster& roster = game.roster();
  Deletion found;
  for (const auto& [id, player] : roster.all()) {
    if (game.view().utc() - player.last_seen < away_for || roster.present().contains(id)) continue;
    if (roster.ban_on(player) != nullptr ||
        (!owners.empty() && owners.contains(text::fold(player.name)))) {
      ++found.kept;
    } else {
      found.players.push_back(&roster.at(id));
    }
  }
  return found;
}

void delete_players(game::Game& game, SessionManager& sessions, const world::Author& author,
                    std::span<game::Player* const> players, const std::string& why) {
  if (players.empty()) return;
  std::vector<std::string> names;
  for (const game::Player* player : players) {
    names.push_back(player->name);
    sessions.dismiss(*player, {Reason::kKicked, "an operator has deleted your name"});
    game.remove_player(player->id);
  }
  game.world().audit(author, "player delete", (why.empty() ? "" : why + ": ") + text::list(names));
}

}  // namespace almanac::play
