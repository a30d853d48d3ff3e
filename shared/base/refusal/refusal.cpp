#include "shared/base/refusal/refusal.hpp"

#include <algorithm>
#include <array>

namespace almanac {
namespace {

using Named = std::pair<Reason, std::string_view>;

constexpr auto kNames = std::to_array<Named>({
    {Reason::kAnchored, "anchored"},
    {Reason::kBadArgument, "bad_argument"},
    {Reason::kBadText, "bad_text"},
    {Reason::kBadTime, "bad_time"},
    {Reason::kBadWorldFile, "bad_world_file"},
    {Reason::kBanned, "banned"},
    {Reason::kBeyondHorizon, "beyond_horizon"},
    {Reason::kBlocked, "blocked"},
    {Reason::kCancelled, "cancelled"},
    {Reason::kEventsExpired, "events_expired"},
    {Reason::kExhausted, "exhausted"},
    {Reason::kFixedSetting, "fixed_setting"},
    {Reason::kInThePast, "in_the_past"},
    {Reason::kKicked, "kicked"},
    {Reason::kNameTaken, "name_taken"},
    {Reason::kNeedsRewind, "needs_rewind"},
    {Reason::kNoFreeGlade, "no_free_glade"},
    {Reason::kNotAGlade, "not_a_glade"},
    {Reason::kNotEnough, "not_enough"},
    {Reason::kNotNeeded, "not_needed"},
    {Reason::kNotRipe, "not_ripe"},
    {Reason::kNotYours, "not_yours"},
    {Reason::kNothingThere, "nothing_there"},
    {Reason::kOutcomeUnknown, "outcome_unknown"},
    {Reason::kOverLimit, "over_limit"},
    {Reason::kPackFull, "pack_full"},
    {Reason::kPlayIsOff, "play_is_off"},
    {Reason::kPreviewOutdated, "preview_outdated"},
    {Reason::kRaining, "raining"},
    {Reason::kReplaced, "replaced"},
    {Reason::kRequestIdReused, "request_id_reused"},
    {Reason::kShuttingDown, "shutting_down"},
    {Reason::kSkipsAreOff, "skips_are_off"},
    {Reason::kStale, "stale"},
    {Reason::kStoreFailing, "store_failing"},
    {Reason::kTooFar, "too_far"},
    {Reason::kTooFast, "too_fast"},
    {Reason::kUnauthenticated, "unauthenticated"},
    {Reason::kUnknownAnnouncement, "unknown_announcement"},
    {Reason::kUnknownName, "unknown_name"},
    {Reason::kUnknownOverride, "unknown_override"},
    {Reason::kUnknownPlayer, "unknown_player"},
    {Reason::kUnknownSettlement, "unknown_settlement"},
    {Reason::kUnknownZone, "unknown_zone"},
    {Reason::kWorldFull, "world_full"},
});
static_assert(kNames.size() == static_cast<std::size_t>(Reason::kWorldFull) + 1);

}  // namespace

std::string_view name(Reason reason) {
  return std::ranges::find(kNames, reason, &Named::first)->second;
}

std::vector<Reason> all_reasons() {
  std::vector<Reason> all(kNames.size());
  std::ranges::transform(kNames, all.begin(), &Named::first);
  return all;
}

Reason reason_named(std::string_view name) {
  const auto* found = std::ranges::find(kNames, name, &Named::second);
  return found == kNames.end() ? Reason::kBadArgument : found->first;
}

}  // namespace almanac
