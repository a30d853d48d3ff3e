#include "server/api/admin/tokens.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <boost/url/url_view.hpp>

namespace almanac::api {
namespace {

Result<void> needs_main_token(const TokenCall& call) {
  if (call.token_name.empty() && !call.is_session) return {};
  return refuse(Reason::kNotYours,
                "only the main token, in admin.token, can make and revoke tokens");
}

// Clients cannot connect to a wildcard address, so it is replaced by the host of the public
// address, or else by this machine's name.
rpc::Target reachable(const AdminOptions& options, rpc::HostAndPort address,
                      const std::string& public_url) {
  std::array<char, 256> name{};
  if (address.host == "0.0.0.0" || address.host == "::") {
    if (!public_url.empty()) {
      address.host = boost::urls::url_view(public_url).host_address();
    } else if (gethostname(name.data(), name.size() - 1) == 0) {
      address.host = name.data();
    }
  }
  const std::string fingerprint = options.fingerprint();
  return {std::move(address), !fingerprint.empty(), fingerprint};
}

std::string page_at(const rpc::Target& target, const std::string& public_url) {
  if (!public_url.empty()) return public_url;
  return fmt::format("{}://{}/", target.is_tls ? "https" : "http", target.address.text());
}

Result<Scopes> scopes_of(const v1::CreateTokenRequest& request) {
  if (request.scopes().empty()) return Scopes();
  std::set<Scope> scopes;
  for (const std::string& typed : request.scopes()) {
    const auto scope = sky::parse<Scope>(typed);
    if (!scope) return pass_on(scope);
    scopes.insert(*scope);
  }
  return scopes;
}

template <class Message>
void add_scopes(const Scopes& scopes, Message& message) {
  for (const Scope scope : scopes.value_or(std::set<Scope>()))
    message.add_scopes(std::string(sky::name(scope)));
}

}  // namespace

Result<v1::CreateTokenResponse> answer_directly(const TokenCall& call,
                                                const v1::CreateTokenRequest& request) {
  const auto scopes = scopes_of(request);
  if (!scopes) return pass_on(scopes);
  return needs_main_token(call)
      .and_then([&] { return call.options.keyring.create_token(request.name(), *scopes); })
      .map([&](const Keyring::Created& token) {
        v1::CreateTokenResponse reply;
        reply.set_name(token.name);
        reply.set_token(token.secret);
        reply.set_admin(
            reachable(call.options, call.options.admin, call.options.admin_public_url).text());
        add_scopes(*scopes, reply);
        call.audit("token create", *scopes ? fmt::format("{}; can: {}", reply.name(),
                                                         fmt::join(reply.scopes(), ", "))
                                           : reply.name());
        return reply;
      });
}

Result<v1::RevokeTokenResponse> answer_directly(const TokenCall& call,
                                                const v1::RevokeTokenRequest& request) {
  return needs_main_token(call)
      .and_then([&] { return call.options.keyring.revoke_token(request.name()); })
      .map([&](const std::string& name) {
        v1::RevokeTokenResponse reply;
        reply.set_name(name);
        reply.set_not_saved(call.options.keyring.save().value_or(""));
        call.audit("token revoke", name);
        return reply;
      });
}

Result<v1::ListTokensResponse> answer_directly(const TokenCall& call,
                                               const v1::ListTokensRequest& /*request*/) {
  v1::ListTokensResponse reply;
  for (const auto& [name, scopes] : call.options.keyring.tokens()) {
    reply.add_names(name);
    v1::NamedToken& token = *reply.add_tokens();
    token.set_name(name);
    add_scopes(scopes, token);
  }
  return reply;
}

Result<v1::ListInvitationsResponse> answer_directly(const TokenCall& call,
                                                    const v1::ListInvitationsRequest& /*request*/) {
  auto streams = call.options.audience().streams_by_invitation;
  v1::ListInvitationsResponse reply;
  for (const auto& [name, hash] : call.options.keyring.invitations()) {
    auto& added = *reply.add_invitations();
    added.set_name(name);
    added.set_id(secrets::id_of(hash));
    added.set_streams(streams[name]);
  }
  return reply;
}

Result<v1::RevokeInvitationResponse> answer_directly(const TokenCall& call,
                                                     const v1::RevokeInvitationRequest& request) {
  auto streams = call.options.audience().streams_by_invitation;
  for (const auto& [name, hash] : call.options.keyring.invitations()) {
    if (!request.id().empty() && request.id() != secrets::id_of(hash) &&
        text::fold(name) == text::fold(text::trim(request.name())))
      return refuse(Reason::kPreviewOutdated, "{} is now the name of a newer invitation",
                    text::quote(name));
  }
  return call.options.keyring.revoke_invitation(request.name()).map([&](const std::string& name) {
    v1::RevokeInvitationResponse reply;
    reply.mutable_invitation()->set_name(name);
    reply.mutable_invitation()->set_streams(streams[name]);
    reply.set_not_saved(call.options.keyring.save().value_or(""));
    call.audit("invite revoke", fmt::format("{}; streams closed: {}", name, streams[name]));
    return reply;
  });
}

Result<v1::InviteResponse> answer_directly(const TokenCall& call,
                                           const v1::InviteRequest& request) {
  rpc::Target target = reachable(call.options, call.options.players, call.options.public_url);
  if (!target.is_tls) {
    return refuse(Reason::kNotEnough,
                  "an invitation needs TLS: start almanac-server with --tls, and --listen "
                  "0.0.0.0:7700 to be reached from other machines");
  }
  if (!request.address().empty()) {
    const auto whole = rpc::parse_address(request.address());
    const auto address =
        whole ? whole
              : rpc::parse_address(rpc::HostAndPort{request.address(), target.address.port}.text());
    if (!address) return pass_on(whole);
    target.address = *address;
  }
  const std::string host = target.address.host;
  if (request.renew() && !request.name().empty())
    return refuse(Reason::kBadArgument,
                  "only the shared invitation is renewed; revoke a named one, and make it again");
  Keyring& keyring = call.options.keyring;
  v1::InviteResponse reply;
  if (request.renew()) {
    if (const auto renewed = keyring.renew_join_secret(); !renewed) return pass_on(renewed);
    reply.set_not_saved(keyring.save().value_or(""));
    call.audit("invite renew", "");
  }
  target.secret = keyring.join_secret();
  if (!request.name().empty()) {
    const auto created = keyring.create_invitation(request.name());
    if (!created) return pass_on(created);
    target.secret = created->secret;
    reply.set_name(created->name);
    call.audit("invite create", created->name);
  }
  reply.set_fingerprint(target.fingerprint);
  if (request.unpinned()) target.fingerprint.clear();
  reply.set_invitation(target.text());
  reply.set_address(target.address.text());
  reply.set_join_secret(target.secret);
  if (const auto& http = call.options.http) {
    // A browser does not send a link's fragment, so the secret reaches no proxy's log.
    target.address = reachable(call.options, *http, "").address;
    if (!request.address().empty()) target.address.host = host;
    const auto link_to = [&](std::string_view path) {
      return page_at(target, call.options.public_url).append(path) +
             (target.secret.empty() ? "" : "#join_secret=" + target.secret);
    };
    reply.set_sky_page(link_to(""));
    if (const auto path = call.options.game_page(); !path.empty())
      reply.set_game_page(link_to(path));
  }
  return reply;
}

Result<v1::CreateConsoleLinkResponse> answer_directly(const TokenCall& call,
                                                      const v1::CreateConsoleLinkRequest& request) {
  if (call.is_session)
    return refuse(Reason::kNotYours,
                  "a console session cannot make links; use `almanacctl console`");
  const auto& address = call.options.admin_http;
  if (!address)
    return refuse(Reason::kNotEnough,
                  "this server has no console; start it with --admin-http-listen 127.0.0.1:7703");
  return call.sessions
      .create_code({secrets::hash_of(call.token), request.author()},
                   std::chrono::steady_clock::now())
      .map([&](const std::string& code) {
        v1::CreateConsoleLinkResponse reply;
        reply.set_link(
            page_at(reachable(call.options, *address, ""), call.options.admin_public_url) +
            "#code=" + code);
        reply.set_code(code);
        reply.set_expires_in_ms(ConsoleSessions::kCodeLife.count());
        call.audit("console link", "");
        return reply;
      });
}

Result<v1::SignOutResponse> answer_directly(const TokenCall& call,
                                            const v1::SignOutRequest& /*request*/) {
  if (!call.is_session) return refuse(Reason::kNotNeeded, "only a console session can sign out");
  call.sessions.end(call.token);
  return v1::SignOutResponse();
}

}  // namespace almanac::api
