// A request from the bytes that gRPC has received. gRPC has one limit on size for all calls, and
// none on what it inflates, so both are left to this.
#pragma once

#include <google/protobuf/message.h>
#include <grpcpp/support/byte_buffer.h>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::net {

// Empties `bytes`.
Result<void> parse_into(google::protobuf::Message& request, grpc::ByteBuffer& bytes);

template <class Request>
Result<Request> parse_request(grpc::ByteBuffer& bytes) {
  Request request;
  return parse_into(request, bytes).map([&] { return std::move(request); });
}

}  // namespace almanac::net
