#include "shared/wire/failure/failure.hpp"

#include "shared/base/text/unicode.hpp"

namespace almanac::wire {

Failure to_failure(const Refusal& refusal) {
  return {.code = std::string(grpc_status_of(refusal.reason)),
          .reason = std::string(name(refusal.reason)),
          .message = refusal.message};
}

std::string describe(const Failure& failure) {
  if (failure.from_server) return failure.message;
  if (failure.code == "DEADLINE_EXCEEDED") return "it does not answer";
  if (failure.code == "UNIMPLEMENTED")
    return "that is not the right one of an Almanac server's ports";
  const auto details = text::ascii_lower(failure.message);
  const auto says = [&](std::string_view words) {
    return details.find(words) != std::string::npos;
  };
  if (says("connection refused")) return "nothing is listening there";
  if (says("dns")) return "no such host";
  if (says("fingerprint differs")) return "its certificate is not the one in the invitation";
  if (says("certificate_verify_failed") || says("certificate verify failed"))
    return "its certificate is not one that this machine trusts";
  if (says("ssl")) return "it does not speak TLS";
  if (says("socket closed") || says("reset by peer"))
    return "the connection was closed, as happens when the server is full, or has TLS and needs an "
           "invitation, which starts with almanac://";
  return failure.message;
}

}  // namespace almanac::wire
