// The admin calls about tokens and invitations. They are not retried by id, since a stored reply
// would hold a secret.
#pragma once

#include "almanac/v1/admin_service.pb.h"
#include "server/rpc/admin_service.hpp"

namespace almanac::rpc {

struct KeyCall {
  const AdminOptions& options;
  Holder holder;
  std::function<void(std::string action, std::string detail)> audit;
};

Result<v1::CreateTokenResponse> turn_key(const KeyCall& call,
                                         const v1::CreateTokenRequest& request);
Result<v1::RevokeTokenResponse> turn_key(const KeyCall& call,
                                         const v1::RevokeTokenRequest& request);
Result<v1::ListTokensResponse> turn_key(const KeyCall& call, const v1::ListTokensRequest& request);
Result<v1::InviteResponse> turn_key(const KeyCall& call, const v1::InviteRequest& request);

}  // namespace almanac::rpc
