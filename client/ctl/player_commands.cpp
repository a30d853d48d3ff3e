#include "client/ctl/commands.hpp"

namespace almanac::ctl {
namespace {

using Text = const std::string&;

template <class Request>
std::shared_ptr<Request> about_a_player(CLI::App& flags) {
  auto request = std::make_shared<Request>();
  add_text(
      flags, "name", "NAME", [=](Text name) { request->set_name(name); }, "In any letter case");
  return request;
}

template <class Request, class Reply>
Action moderation(CLI::App& flags) {
  const auto request = about_a_player<Request>(flags);
  add_text(
      flags, "--reason", "TEXT", [=](Text reason) { request->set_reason(reason); },
      "Shown to the player");
  return changes<Reply>(request);
}

Action list_players(CLI::App& /*flags*/) {
  return lists<v1::ListPlayersResponse>(std::make_shared<v1::ListPlayersRequest>());
}

Action unban(CLI::App& flags) {
  const auto request = about_a_player<v1::BanPlayerRequest>(flags);
  request->set_lift(true);
  return changes<v1::BanPlayerResponse>(request);
}

Action reset(CLI::App& flags) {
  const auto request = about_a_player<v1::ResetPlayerRequest>(flags);
  flags.add_flag_callback(
      "--wipe", [=] { request->set_wipe(true); }, "Also start the player over as a newcomer");
  return changes<v1::ResetPlayerResponse>(request);
}

}  // namespace

void add_player_commands(CLI::App& root, Commands& commands) {
  auto& player = Commands::group(root, "player", "List, kick, ban and reset players");
  commands.add(player, "list", "Everyone who has joined", list_players);
  commands.add(player, "kick", "Remove a player, who may join again",
               moderation<v1::KickPlayerRequest, v1::KickPlayerResponse>);
  commands.add(player, "ban", "Remove a player, and refuse the name",
               moderation<v1::BanPlayerRequest, v1::BanPlayerResponse>);
  commands.add(player, "unban", "Lift a ban", unban);
  commands.add(player, "reset", "Forget a lost token, so that the name can be claimed again",
               reset);
}

}  // namespace almanac::ctl
