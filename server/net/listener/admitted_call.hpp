// Admission control for one unary call, whatever carries it.
#pragma once

#include "server/net/listener/admission_control.hpp"
#include "shared/text/unicode.hpp"
#include "shared/usage/cpu_time.hpp"

namespace almanac::net {

// From the value of the header `authorization: Bearer TOKEN`; empty if it has no token.
inline std::string_view bearer_in(std::string_view authorization) {
  constexpr std::string_view kScheme = "bearer ";
  return text::equal_in_any_case(authorization.substr(0, kScheme.size()), kScheme)
             ? text::trim(authorization.substr(kScheme.size()))
             : std::string_view();
}

// Calls answer() if admission control allows the call, and charges its CPU time to the client's
// rate limit.
template <class Answer>
auto answer_call(AdmissionControl& admission, const ClientAddress& client, std::string_view secret,
                 Answer answer) {
  const auto start = usage::cpu_time();
  auto reply =
      admission.admit_call(client, secret, std::chrono::steady_clock::now()).and_then(answer);
  admission.charge_for_work(client, usage::cpu_time() - start, std::chrono::steady_clock::now());
  return reply;
}

}  // namespace almanac::net
