// Who is behind a gRPC call.
#pragma once

#include <grpcpp/server_context.h>

#include <ctime>

#include "server/watch/gate.hpp"
#include "shared/text/unicode.hpp"

namespace almanac::watch {

inline Origin origin_of(const grpc::ServerContextBase& context) { return Origin(context.peer()); }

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

inline std::chrono::nanoseconds time_of_this_thread() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

// Calls answer() if the gate admits the call, and charges for it.
template <class Answer>
auto answer_call(Gate& gate, const grpc::ServerContextBase& context, Answer answer) {
  const Origin origin = origin_of(context);
  const auto start = time_of_this_thread();
  auto reply = gate.admit_call(origin, bearer_of(context), std::chrono::steady_clock::now())
                   .and_then(answer);
  gate.charge_for_work(origin, time_of_this_thread() - start, std::chrono::steady_clock::now());
  return reply;
}

inline Result<Ticket> admit_stream(Gate& gate, const grpc::ServerContextBase& context) {
  return gate.admit_stream(origin_of(context), bearer_of(context),
                           std::chrono::steady_clock::now());
}

}  // namespace almanac::watch
