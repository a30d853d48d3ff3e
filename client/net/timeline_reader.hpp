// Reads a WatchTimeline stream on the caller's thread.
#pragma once

#include <functional>
#include <stop_token>

#include "shared/rpc/call.hpp"

namespace almanac::client {

// Calls take() with each timeline, until it returns false or a stop is requested. If the stream
// ends before that, this returns why.
std::optional<wire::Failure> read_timelines(const rpc::Caller& caller, const std::stop_token& stop,
                                            const std::function<bool(std::string_view)>& take);

}  // namespace almanac::client
