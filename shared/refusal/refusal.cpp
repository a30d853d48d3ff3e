#include "shared/refusal/refusal.hpp"

namespace almanac {

std::string_view name(Reason reason) {
  switch (reason) {
    case Reason::kBadArgument:
      return "bad_argument";
    case Reason::kBadText:
      return "bad_text";
    case Reason::kBadTime:
      return "bad_time";
    case Reason::kBadWorldFile:
      return "bad_world_file";
    case Reason::kBeyondHorizon:
      return "beyond_horizon";
    case Reason::kEventsExpired:
      return "events_expired";
    case Reason::kFixedSetting:
      return "fixed_setting";
    case Reason::kInThePast:
      return "in_the_past";
    case Reason::kNameTaken:
      return "name_taken";
    case Reason::kNeedsRewind:
      return "needs_rewind";
    case Reason::kNoFreeGlade:
      return "no_free_glade";
    case Reason::kOutcomeUnknown:
      return "outcome_unknown";
    case Reason::kOverLimit:
      return "over_limit";
    case Reason::kRequestIdReused:
      return "request_id_reused";
    case Reason::kShuttingDown:
      return "shutting_down";
    case Reason::kStoreFailing:
      return "store_failing";
    case Reason::kUnauthenticated:
      return "unauthenticated";
    case Reason::kUnknownName:
      return "unknown_name";
    case Reason::kUnknownOverride:
      return "unknown_override";
    case Reason::kUnknownSettlement:
      return "unknown_settlement";
    case Reason::kUnknownZone:
      return "unknown_zone";
  }
  return "unknown";
}

}  // namespace almanac
