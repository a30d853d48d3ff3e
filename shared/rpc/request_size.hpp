// How long a call's request may be, over any transport.
#pragma once

#include <cstddef>

#include "shared/rpc/channel.hpp"

namespace google::protobuf {
class Descriptor;
}

namespace almanac::rpc {

// For the calls that take lists of points. It fits the most points as JSON, with every digit.
inline constexpr std::size_t kMaxLargeRequestBytes = 4 << 20;

std::size_t max_request_bytes(const google::protobuf::Descriptor& request);

Result<void> check_request_size(const google::protobuf::Descriptor& request, std::size_t bytes);

}  // namespace almanac::rpc
