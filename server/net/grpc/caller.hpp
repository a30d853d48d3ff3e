// Identifies the client behind a gRPC call, and applies admission control to the call.
#pragma once

#include <grpcpp/server_context.h>

#include "server/net/listener/admission_control.hpp"
#include "shared/text/unicode.hpp"
#include "shared/usage/cpu_time.hpp"

namespace almanac::net {

inline ClientAddress address_of_peer(const grpc::ServerContextBase& context) {
  return ClientAddress(context.peer());
}

// From the header `authorization: Bearer TOKEN`; empty if there is none.
inline std::string_view bearer_of(const grpc::ServerContextBase& context) {
  constexpr std::string_view kScheme = "bearer ";
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return {};
  const std::string_view value(header->second.data(), header->second.size());
  return text::ascii_lower(value.substr(0, kScheme.size())) == kScheme
             ? text::trim(value.substr(kScheme.size()))
             : std::string_view();
}

// Calls answer() if admission control allows the call, and charges its CPU time to the client's
// rate limit.
template <class Answer>
auto answer_call(AdmissionControl& admission, const grpc::ServerContextBase& context,
                 Answer answer) {
  const ClientAddress client = address_of_peer(context);
  const auto start = usage::cpu_time();
  auto reply = admission.admit_call(client, bearer_of(context), std::chrono::steady_clock::now())
                   .and_then(answer);
  admission.charge_for_work(client, usage::cpu_time() - start, std::chrono::steady_clock::now());
  return reply;
}

inline Result<Permit> admit_stream(AdmissionControl& admission,
                                   const grpc::ServerContextBase& context,
                                   std::function<void()> on_revoked) {
  return admission.admit_stream(address_of_peer(context), bearer_of(context),
                                std::chrono::steady_clock::now(), std::move(on_revoked));
}

}  // namespace almanac::net
