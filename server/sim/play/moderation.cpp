#include "server/sim/play/moderation.hpp"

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

}  // namespace almanac::play
