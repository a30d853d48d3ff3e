#include "shared/wire/failure/failure.hpp"

#include "shared/base/text/unicode.hpp"

namespace almanac::wire {
namespace {

// The name of the gRPC status that fits.
const char* code_of(Reason reason) {
  switch (reason) {
    case Reason::kBadArgument:
    case Reason::kBadText:
    case Reason::kBadTime:
    case Reason::kInThePast:
    case Reason::kOverLimit:
    case Reason::kRequestIdReused:
    case Reason::kUnknownName:
      return "INVALID_ARGUMENT";
    case Reason::kAnchored:
    case Reason::kBadWorldFile:
    case Reason::kFixedSetting:
    case Reason::kNeedsRewind:
    case Reason::kNoFreeGlade:
    case Reason::kBlocked:
    case Reason::kExhausted:
    case Reason::kNotAGlade:
    case Reason::kNotEnough:
    case Reason::kNotNeeded:
    case Reason::kNotRipe:
    case Reason::kNothingThere:
    case Reason::kPackFull:
    case Reason::kPlayIsOff:
    case Reason::kRaining:
    case Reason::kSkipsAreOff:
    case Reason::kTooFar:
      return "FAILED_PRECONDITION";
    case Reason::kBanned:
    case Reason::kNotYours:
      return "PERMISSION_DENIED";
    case Reason::kCancelled:
    case Reason::kKicked:
    case Reason::kPreviewOutdated:
    case Reason::kReplaced:
      return "ABORTED";
    case Reason::kTooFast:
    case Reason::kWorldFull:
      return "RESOURCE_EXHAUSTED";
    case Reason::kBeyondHorizon:
    case Reason::kEventsExpired:
      return "OUT_OF_RANGE";
    case Reason::kNameTaken:
      return "ALREADY_EXISTS";
    case Reason::kOutcomeUnknown:
    case Reason::kShuttingDown:
    case Reason::kStale:
    case Reason::kStoreFailing:
      return "UNAVAILABLE";
    case Reason::kUnauthenticated:
      return "UNAUTHENTICATED";
    case Reason::kUnknownAnnouncement:
    case Reason::kUnknownOverride:
    case Reason::kUnknownPlayer:
    case Reason::kUnknownSettlement:
    case Reason::kUnknownZone:
      return "NOT_FOUND";
  }
  return "UNKNOWN";
}

}  // namespace

Failure to_failure(const Refusal& refusal) {
  return {.code = code_of(refusal.reason),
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
