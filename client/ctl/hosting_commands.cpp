
#include "client/ctl/commands.hpp"
#include "client/ctl/table.hpp"
#include "client/ctl/token_command.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::ctl {
namespace {

Action invite(CLI::App& flags) {
  const auto request = std::make_shared<v1::InviteRequest>();
  add_text(flags, "--address", "HOST[:PORT]", request->mutable_address(),
           "How friends reach this machine (default: its own name)");
  add_field(flags, "--renew", *request, &v1::InviteRequest::set_renew,
            "End every earlier invitation that has no name");
  add_text(flags, "--name", "NAME", request->mutable_name(),
           "Make one with a secret of its own, which can be revoked alone")
      ->excludes("--renew")
      ->check([](Text name) { return name.empty() ? "a name cannot be empty" : ""; });
  add_field(flags, "--unpinned", *request, &v1::InviteRequest::set_unpinned,
            "Leave out the fingerprint, for a certificate that an authority renews");
  return token_command<v1::InviteResponse>(request, [](const v1::InviteResponse& reply) {
    if (!reply.name().empty()) std::cerr << "Save this invitation, which is not shown again.\n";
    std::cerr << report_not_saved(reply.not_saved());
    if (!reply.game_page().empty())
      std::cerr << "To play in a browser: " << text::printable(reply.game_page()) << '\n';
    if (!reply.sky_page().empty())
      std::cerr << "To watch the sky in a browser: " << text::printable(reply.sky_page()) << '\n';
    return text::printable(reply.invitation()) + "\n";
  });
}

Action list_invitations(CLI::App& /*flags*/) {
  return token_command<v1::ListInvitationsResponse>(
      std::make_shared<v1::ListInvitationsRequest>(), [](const v1::ListInvitationsResponse& reply) {
        std::vector<Row> rows{{"NAME", "OPEN STREAMS"}};
        for (const auto& each : reply.invitations())
          rows.push_back({each.name(), std::to_string(each.streams())});
        return rows.size() > 1
                   ? table(rows)
                   : "There are no named invitations. Make one: almanacctl invite --name NAME\n";
      });
}

Action revoke_invitation(CLI::App& flags) {
  const auto request = std::make_shared<v1::RevokeInvitationRequest>();
  add_text(flags, "name", "NAME", request->mutable_name(), "From the list");
  return token_command<v1::RevokeInvitationResponse>(
      request, [](const v1::RevokeInvitationResponse& reply) {
        return fmt::format("The invitation of {} no longer works. Streams closed: {}\n{}",
                           text::printable(reply.invitation().name()), reply.invitation().streams(),
                           report_not_saved(reply.not_saved()));
      });
}

template <class Request>
std::shared_ptr<Request> about_a_token(CLI::App& flags) {
  auto request = std::make_shared<Request>();
  add_text(flags, "name", "NAME", request->mutable_name(), "Whose it is, for the audit log");
  return request;
}

Action create_token(CLI::App& flags) {
  const auto request = about_a_token<v1::CreateTokenRequest>(flags);
  add_words(flags, "--can", "scope", request->mutable_scopes(),
            "Limit it to these, from read, weather, time, players and timeline");
  return token_command<v1::CreateTokenResponse>(request, [](const v1::CreateTokenResponse& reply) {
    std::cerr << text::printable(
                     fmt::format("Save this token, which is not shown again. {} uses it with: "
                                 "almanacctl --admin {} --token-file FILE",
                                 reply.name(), reply.admin()))
              << '\n';
    return text::printable(reply.token()) + "\n";
  });
}

Action revoke_token(CLI::App& flags) {
  return token_command<v1::RevokeTokenResponse>(
      about_a_token<v1::RevokeTokenRequest>(flags), [](const v1::RevokeTokenResponse& reply) {
        return fmt::format("The token of {} no longer works.\n{}", text::printable(reply.name()),
                           report_not_saved(reply.not_saved()));
      });
}

Action list_tokens(CLI::App& /*flags*/) {
  return token_command<v1::ListTokensResponse>(
      std::make_shared<v1::ListTokensRequest>(), [](const v1::ListTokensResponse& reply) {
        std::vector<Row> rows;
        for (const auto& token : reply.tokens()) {
          rows.push_back({token.name()});
          if (!token.scopes().empty())
            rows.back().push_back(fmt::format("can {}", fmt::join(token.scopes(), ",")));
        }
        return rows.empty() ? "There are no named tokens. Make one: almanacctl token create NAME\n"
                            : table(rows);
      });
}

Action console(CLI::App& /*flags*/) {
  return token_command<v1::CreateConsoleLinkResponse>(
      std::make_shared<v1::CreateConsoleLinkRequest>(),
      [](const v1::CreateConsoleLinkResponse& reply) {
        const std::chrono::milliseconds life(reply.expires_in_ms());
        std::cerr << fmt::format(
            "Open this link within {} minutes. It signs in one browser, once.\n",
            life / std::chrono::minutes(1));
        return text::printable(reply.link()) + "\n";
      });
}

}  // namespace

void add_hosting_commands(CLI::App& root, Commands& commands) {
  auto& invitations =
      commands.add(root, "invite", "Print one string with which a friend can join", invite);
  invitations.require_subcommand(0, 1);
  commands.add(invitations, "list", "The named invitations", list_invitations);
  commands.add(invitations, "revoke", "End a named one, and close its streams", revoke_invitation);
  commands.add(root, "console", "Print a link that signs a browser in to the console", console);
  commands.add(root, "backup", "Copy the running world to a file", back_up);
  auto& timeline = Commands::group(root, "timeline", "Give a library the world's weather");
  commands.add(timeline, "export", "Write the seed, the rules and all forced weather to a file",
               export_timeline);
  auto& token = Commands::group(root, "token", "Create, list and revoke named admin tokens");
  commands.add(token, "create", "Make one, and print it once", create_token);
  commands.add(token, "list", "Their names and scopes", list_tokens);
  commands.add(token, "revoke", "End one at once", revoke_token);
  add_webhook_commands(root, commands);
}

}  // namespace almanac::ctl
