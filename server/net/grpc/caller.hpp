// Identifies the client behind a gRPC call.
#pragma once

#include <grpcpp/server_context.h>

#include "server/net/listener/admission_control.hpp"

namespace almanac::net {

// The last header of that name; empty if there is none.
inline std::string_view header_of(const grpc::ServerContextBase& context, const char* name) {
  const auto [first, end] = context.client_metadata().equal_range(name);
  if (first == end) return {};
  return {std::prev(end)->second.data(), std::prev(end)->second.size()};
}

inline ClientAddress client_of(const grpc::ServerContextBase& context,
                               const AdmissionControl& admission) {
  return admission.client_behind(ClientAddress(context.peer()),
                                 header_of(context, "x-forwarded-for"));
}

// Empty if the call has no token.
inline std::string_view bearer_of(const grpc::ServerContextBase& context) {
  return bearer_in(header_of(context, "authorization"));
}

}  // namespace almanac::net
