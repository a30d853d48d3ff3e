#include "server/api/admin/tokens.hpp"

#include <unistd.h>

#include <array>

namespace almanac::api {
namespace {

Result<void> needs_main_token(const TokenCall& call) {
  if (call.token_name.empty()) return {};
  return refuse(Reason::kNotYours,
                "only the main token, in admin.token, can make and revoke tokens");
}

// Clients cannot connect to a wildcard address, so replace it with this machine's host name.
wire::Target reachable(wire::Target target) {
  std::array<char, 256> name{};
  if ((target.address.host == "0.0.0.0" || target.address.host == "::") &&
      gethostname(name.data(), name.size() - 1) == 0)
    target.address.host = name.data();
  return target;
}

}  // namespace

Result<v1::CreateTokenResponse> apply_to_keyring(const TokenCall& call,
                                                 const v1::CreateTokenRequest& request) {
  return needs_main_token(call)
      .and_then([&] { return call.options.keyring.create(request.name()); })
      .map([&](const std::string& token) {
        v1::CreateTokenResponse reply;
        reply.set_name(call.options.keyring.authenticate(token).value_or(""));
        reply.set_token(token);
        reply.set_admin(reachable(call.options.admin).text());
        call.audit("token create", reply.name());
        return reply;
      });
}

Result<v1::RevokeTokenResponse> apply_to_keyring(const TokenCall& call,
                                                 const v1::RevokeTokenRequest& request) {
  return needs_main_token(call)
      .and_then([&] { return call.options.keyring.revoke(request.name()); })
      .map([&](const std::string& name) {
        call.audit("token revoke", name);
        v1::RevokeTokenResponse reply;
        reply.set_name(name);
        return reply;
      });
}

Result<v1::ListTokensResponse> apply_to_keyring(const TokenCall& call,
                                                const v1::ListTokensRequest& /*request*/) {
  v1::ListTokensResponse reply;
  for (const auto& name : call.options.keyring.names()) reply.add_names(name);
  return reply;
}

Result<v1::InviteResponse> apply_to_keyring(const TokenCall& call,
                                            const v1::InviteRequest& request) {
  wire::Target target = reachable(call.options.players);
  if (!target.is_tls) {
    return refuse(Reason::kNotEnough,
                  "an invitation needs TLS: start almanac-server with --tls, and --listen "
                  "0.0.0.0:7700 to be reached from other machines");
  }
  if (!request.address().empty()) {
    const auto whole = wire::parse_address(request.address());
    const auto address =
        whole
            ? whole
            : wire::parse_address(wire::HostAndPort{request.address(), target.address.port}.text());
    if (!address) return pass_on(whole);
    target.address = *address;
  }
  if (request.renew()) {
    if (const auto renewed = call.options.keyring.renew_join_secret(); !renewed)
      return pass_on(renewed);
    call.audit("invite renew", "");
  }
  if (request.unpinned()) target.fingerprint.clear();
  target.secret = call.options.keyring.join_secret();
  v1::InviteResponse reply;
  reply.set_invitation(target.text());
  reply.set_address(target.address.text());
  reply.set_fingerprint(call.options.players.fingerprint);
  reply.set_join_secret(target.secret);
  return reply;
}

}  // namespace almanac::api
