#include "client/ctl/commands.hpp"
#include "shared/sky/time/time_text.hpp"

namespace almanac::ctl {
namespace {

template <class Request>
std::shared_ptr<Request> about_a_player(CLI::App& flags) {
  auto request = std::make_shared<Request>();
  add_text(flags, "name", "NAME", request->mutable_name(), "In any letter case");
  add_preview_flags(flags, request, "Only say whom it would affect");
  return request;
}

// A dry run's report needs the verb, which the reply does not have.
template <class Reply, class Request>
Action moderates(const std::shared_ptr<Request>& request, std::string_view verb) {
  return [=](Session& session) {
    const auto reply = session.change<Reply>(*request);
    if (!request->dry_run()) return show(session, reply);
    session.show(reply, [&](const Reply& shown) {
      std::vector names{shown.player().name()};
      if constexpr (requires { shown.other_names(); })
        names.insert(names.end(), shown.other_names().begin(), shown.other_names().end());
      return fmt::format("Dry run, nothing changed. This would {} {}.\n{}", verb,
                         text::printable(text::list(names)), how_to_confirm(shown.precondition()));
    });
  };
}

template <class Request, class Reply>
Action moderation(CLI::App& flags) {
  const auto request = about_a_player<Request>(flags);
  add_text(flags, "--reason", "TEXT", request->mutable_reason(), "Shown to the player");
  return moderates<Reply>(request, std::is_same_v<Reply, v1::BanPlayerResponse> ? "ban" : "kick");
}

Action unban(CLI::App& flags) {
  const auto request = about_a_player<v1::BanPlayerRequest>(flags);
  request->set_lift(true);
  return moderates<v1::BanPlayerResponse>(request, "unban");
}

Action reset(CLI::App& flags) {
  const auto request = about_a_player<v1::ResetPlayerRequest>(flags);
  add_field(flags, "--wipe", *request, &v1::ResetPlayerRequest::set_wipe,
            "Also start the player over as a newcomer");
  return moderates<v1::ResetPlayerResponse>(request, "reset");
}

Action delete_players(CLI::App& flags) {
  const auto request = std::make_shared<v1::DeletePlayersRequest>();
  auto* name =
      add_text(
          flags, "name", "NAME", [=](Text typed) { request->set_name(typed); }, "One player")
          ->required(false);
  const auto set_away_for = [=](Text typed) {
    const sky::Calendar real_years(91);
    request->set_away_for_ms(or_fail(sky::parse_length(typed, real_years)).duration.count());
  };
  add_text(flags, "--away-for", "DURATION", set_away_for,
           "All who have been away for this much real time")
      ->excludes(name);
  add_preview_flags(flags, request, "Only say who would be deleted");
  flags.callback([=] {
    if (request->which_case() == v1::DeletePlayersRequest::WHICH_NOT_SET)
      throw CLI::RequiredError("a name or --away-for");
  });
  return [request](Session& session) {
    auto all = session.change<v1::DeletePlayersResponse>(*request);
    session.options.request_id.clear();  // each further call needs one of its own
    for (bool has_more = !request->dry_run() && all.matching_count() > all.names_size();
         has_more;) {
      if (!request->precondition().empty()) request->set_precondition(all.precondition());
      const auto next = session.change<v1::DeletePlayersResponse>(*request);
      has_more = next.matching_count() > next.names_size();
      all.MergeFrom(next);
      all.set_matching_count(all.names_size());
    }
    session.show(all, [&](const auto& reply) {
      const bool may_confirm = request->dry_run() && reply.matching_count() > 0;
      return report(reply, request->dry_run()) +
             how_to_confirm(may_confirm ? reply.precondition() : "");
    });
  };
}

}  // namespace

void add_player_commands(CLI::App& root, Commands& commands) {
  auto& player = Commands::group(root, "player", "List, kick, ban, reset and delete players");
  commands.add(player, "list", "Everyone who has joined",
               lists<v1::ListPlayersResponse, v1::ListPlayersRequest>());
  commands.add(player, "kick", "Remove a player, who may join again",
               moderation<v1::KickPlayerRequest, v1::KickPlayerResponse>);
  commands.add(player, "ban", "Remove a player, and refuse the name and its invitation",
               moderation<v1::BanPlayerRequest, v1::BanPlayerResponse>);
  commands.add(player, "unban", "Lift a ban", unban);
  commands.add(player, "reset", "Forget a lost token, so that the name can be claimed again",
               reset);
  commands.add(player, "delete", "Remove players for good, and free their names", delete_players);
}

}  // namespace almanac::ctl
