// The error type for rejected requests: a stable reason for programs and a sentence for people.
// A refused request has changed nothing, except where its reason is kOutcomeUnknown or kCancelled.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <utility>
#include <vector>

namespace almanac {

enum class Reason {
  kAnchored,
  kBadArgument,
  kBadText,
  kBadTime,
  kBadTimeline,
  kBadWorldFile,
  kBanned,
  kBeyondHorizon,
  kBlocked,
  kCancelled,
  kEventsExpired,
  kExhausted,
  kFixedSetting,
  kInThePast,
  kKicked,
  kNameTaken,
  kNeedsRewind,
  kNewerTimeline,
  kNoFreeGlade,
  kNotAGlade,
  kNotEnough,
  kNotNeeded,
  kNotRipe,
  kNotYours,
  kNothingThere,
  kOutOfScope,
  kOutcomeUnknown,
  kOverLimit,
  kPackFull,
  kPlayIsOff,
  kPreviewOutdated,
  kRaining,
  kReplaced,
  kRequestIdReused,
  kShuttingDown,
  kSkipsAreOff,
  kStale,
  kStoreFailing,
  kTooFar,
  kTooFast,
  kUnauthenticated,
  kUnknownAnnouncement,
  kUnknownName,
  kUnknownOverride,
  kUnknownPlayer,
  kUnknownSettlement,
  kUnknownZone,
  kWorldFull,
};

// The reason as programs see it, such as "unknown_zone". These names are part of the API.
std::string_view name(Reason reason);
// The name of the gRPC status that fits, such as "NOT_FOUND".
std::string_view grpc_status_of(Reason reason);

std::vector<Reason> all_reasons();

// kBadArgument for a name that this release does not know.
Reason reason_named(std::string_view name);

struct Refusal {
  Reason reason;
  std::string message;  // safe to print: outside text in it has been through text::quote
};

template <class Value>
using Result = tl::expected<Value, Refusal>;

template <class... Args>
tl::unexpected<Refusal> refuse(Reason reason, fmt::format_string<Args...> message, Args&&... args) {
  return tl::unexpected(Refusal{reason, fmt::format(message, std::forward<Args>(args)...)});
}

// Hands a failed result's refusal to the caller.
template <class Value>
tl::unexpected<Refusal> pass_on(const Result<Value>& failed) {
  return tl::unexpected(failed.error());
}

// Returns the value or throws. For callers that cannot continue after a refusal.
template <class Value>
Value or_throw(Result<Value> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

}  // namespace almanac
