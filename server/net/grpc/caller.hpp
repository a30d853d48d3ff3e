// Identifies the client behind a gRPC call.
#pragma once

#include <grpcpp/server_context.h>

#include "server/net/listener/admitted_call.hpp"

namespace almanac::net {

inline ClientAddress address_of_peer(const grpc::ServerContextBase& context) {
  return ClientAddress(context.peer());
}

// Empty if the call has no token.
inline std::string_view bearer_of(const grpc::ServerContextBase& context) {
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return {};
  return bearer_in({header->second.data(), header->second.size()});
}

}  // namespace almanac::net
