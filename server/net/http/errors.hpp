// Refusals as the Connect protocol spells them. Each one that is made here is counted as sent.
#pragma once

#include <optional>

#include "server/net/http/message.hpp"
#include "shared/wire/json/json.hpp"

namespace almanac::net::http {

// The object with `code`, `message` and `reason`.
wire::Json error_of(const Refusal& refusal);

// `status` is for a fault that HTTP has a more exact status for than Connect has.
Response refusal_response(const Refusal& refusal, std::optional<int> status = {});

// An EventSource gives up for good at any status but 200. So it gets a refusal that is worth trying
// again as a stream of one message, after which it reconnects.
Response event_source_refusal(const Refusal& refusal);

}  // namespace almanac::net::http
