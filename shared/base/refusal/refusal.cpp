#include "shared/base/refusal/refusal.hpp"

#include <algorithm>
#include <array>

namespace almanac {
namespace {

struct ReasonFacts {
  Reason reason;
  std::string_view name;
  std::string_view grpc_status;
};

constexpr auto kReasons = std::to_array<ReasonFacts>({
    {Reason::kAnchored, "anchored", "FAILED_PRECONDITION"},
    {Reason::kBadArgument, "bad_argument", "INVALID_ARGUMENT"},
    {Reason::kBadText, "bad_text", "INVALID_ARGUMENT"},
    {Reason::kBadTime, "bad_time", "INVALID_ARGUMENT"},
    {Reason::kBadTimeline, "bad_timeline", "INVALID_ARGUMENT"},
    {Reason::kBadWorldFile, "bad_world_file", "FAILED_PRECONDITION"},
    {Reason::kBanned, "banned", "PERMISSION_DENIED"},
    {Reason::kBeyondHorizon, "beyond_horizon", "OUT_OF_RANGE"},
    {Reason::kBlocked, "blocked", "FAILED_PRECONDITION"},
    {Reason::kCancelled, "cancelled", "ABORTED"},
    {Reason::kEventsExpired, "events_expired", "OUT_OF_RANGE"},
    {Reason::kExhausted, "exhausted", "FAILED_PRECONDITION"},
    {Reason::kFixedSetting, "fixed_setting", "FAILED_PRECONDITION"},
    {Reason::kInThePast, "in_the_past", "INVALID_ARGUMENT"},
    {Reason::kKicked, "kicked", "ABORTED"},
    {Reason::kNameTaken, "name_taken", "ALREADY_EXISTS"},
    {Reason::kNeedsRewind, "needs_rewind", "FAILED_PRECONDITION"},
    {Reason::kNewerTimeline, "newer_timeline", "FAILED_PRECONDITION"},
    {Reason::kNoFreeGlade, "no_free_glade", "FAILED_PRECONDITION"},
    {Reason::kNotAGlade, "not_a_glade", "FAILED_PRECONDITION"},
    {Reason::kNotEnough, "not_enough", "FAILED_PRECONDITION"},
    {Reason::kNotNeeded, "not_needed", "FAILED_PRECONDITION"},
    {Reason::kNotRipe, "not_ripe", "FAILED_PRECONDITION"},
    {Reason::kNotYours, "not_yours", "PERMISSION_DENIED"},
    {Reason::kNothingThere, "nothing_there", "FAILED_PRECONDITION"},
    {Reason::kOutOfScope, "out_of_scope", "PERMISSION_DENIED"},
    {Reason::kOutcomeUnknown, "outcome_unknown", "UNAVAILABLE"},
    {Reason::kOverLimit, "over_limit", "INVALID_ARGUMENT"},
    {Reason::kPackFull, "pack_full", "FAILED_PRECONDITION"},
    {Reason::kPlayIsOff, "play_is_off", "FAILED_PRECONDITION"},
    {Reason::kPreviewOutdated, "preview_outdated", "ABORTED"},
    {Reason::kRaining, "raining", "FAILED_PRECONDITION"},
    {Reason::kReplaced, "replaced", "ABORTED"},
    {Reason::kRequestIdReused, "request_id_reused", "INVALID_ARGUMENT"},
    {Reason::kShuttingDown, "shutting_down", "UNAVAILABLE"},
    {Reason::kSkipsAreOff, "skips_are_off", "FAILED_PRECONDITION"},
    {Reason::kStale, "stale", "UNAVAILABLE"},
    {Reason::kStoreFailing, "store_failing", "UNAVAILABLE"},
    {Reason::kTooFar, "too_far", "FAILED_PRECONDITION"},
    {Reason::kTooFast, "too_fast", "RESOURCE_EXHAUSTED"},
    {Reason::kUnauthenticated, "unauthenticated", "UNAUTHENTICATED"},
    {Reason::kUnknownAnnouncement, "unknown_announcement", "NOT_FOUND"},
    {Reason::kUnknownName, "unknown_name", "INVALID_ARGUMENT"},
    {Reason::kUnknownOverride, "unknown_override", "NOT_FOUND"},
    {Reason::kUnknownPlayer, "unknown_player", "NOT_FOUND"},
    {Reason::kUnknownSettlement, "unknown_settlement", "NOT_FOUND"},
    {Reason::kUnknownZone, "unknown_zone", "NOT_FOUND"},
    {Reason::kWorldFull, "world_full", "RESOURCE_EXHAUSTED"},
});
static_assert(kReasons.size() == static_cast<std::size_t>(Reason::kWorldFull) + 1);

}  // namespace

std::string_view name(Reason reason) {
  return std::ranges::find(kReasons, reason, &ReasonFacts::reason)->name;
}

std::string_view grpc_status_of(Reason reason) {
  return std::ranges::find(kReasons, reason, &ReasonFacts::reason)->grpc_status;
}

std::vector<Reason> all_reasons() {
  std::vector<Reason> all(kReasons.size());
  std::ranges::transform(kReasons, all.begin(), &ReasonFacts::reason);
  return all;
}

Reason reason_named(std::string_view name) {
  const auto found = std::ranges::find(kReasons, name, &ReasonFacts::name);
  return found == kReasons.end() ? Reason::kBadArgument : found->reason;
}

}  // namespace almanac
