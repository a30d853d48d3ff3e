// The admin calls about tokens and invitations. They take no request id, because a reply that was
// stored for retries would put a secret in the database.
#pragma once

#include "almanac/v1/admin_service.pb.h"
#include "server/api/admin/console_sessions.hpp"
#include "server/api/admin/options.hpp"

namespace almanac::api {

struct TokenCall {
  const AdminOptions& options;
  ConsoleSessions& sessions;
  std::string_view token;  // as the caller sent it
  TokenName token_name;
  bool is_session = false;
  std::function<void(std::string action, std::string detail)> audit;
};

Result<v1::CreateTokenResponse> answer_directly(const TokenCall& call,
                                                const v1::CreateTokenRequest& request);
Result<v1::RevokeTokenResponse> answer_directly(const TokenCall& call,
                                                const v1::RevokeTokenRequest& request);
Result<v1::ListTokensResponse> answer_directly(const TokenCall& call,
                                               const v1::ListTokensRequest& request);
Result<v1::ListInvitationsResponse> answer_directly(const TokenCall& call,
                                                    const v1::ListInvitationsRequest& request);
Result<v1::RevokeInvitationResponse> answer_directly(const TokenCall& call,
                                                     const v1::RevokeInvitationRequest& request);
Result<v1::InviteResponse> answer_directly(const TokenCall& call, const v1::InviteRequest& request);
Result<v1::CreateConsoleLinkResponse> answer_directly(const TokenCall& call,
                                                      const v1::CreateConsoleLinkRequest& request);
Result<v1::SignOutResponse> answer_directly(const TokenCall& call,
                                            const v1::SignOutRequest& request);

}  // namespace almanac::api
