// The admin calls about webhooks. Like those about tokens, they take no request id.
#pragma once

#include "server/api/admin/tokens.hpp"

namespace almanac::api {

Result<v1::AddWebhookResponse> answer_directly(const TokenCall& call,
                                               const v1::AddWebhookRequest& request);
Result<v1::ListWebhooksResponse> answer_directly(const TokenCall& call,
                                                 const v1::ListWebhooksRequest& request);
Result<v1::TestWebhookResponse> answer_directly(const TokenCall& call,
                                                const v1::TestWebhookRequest& request);
Result<v1::RemoveWebhookResponse> answer_directly(const TokenCall& call,
                                                  const v1::RemoveWebhookRequest& request);

}  // namespace almanac::api
