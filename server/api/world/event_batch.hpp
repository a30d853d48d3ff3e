// Builds the next message of a WatchEvents stream.
#pragma once

#include "almanac/v1/world_service.pb.h"
#include "shared/sky/queries/event_log.hpp"
#include "shared/sky/zones/zone_id.hpp"

namespace almanac::api {

// The zone that a request names.
struct EventZone {
  sky::ZoneId id;
  bool has_own_latitude = false;
  std::vector<std::string> former_ids;  // which its events from before a rename have
  std::string place_id;  // if it names a place in the zone, whose alerts alone are wanted
};

inline Result<void> check_kind_count(int count) {
  constexpr int kMaxKinds = 256;
  if (count <= kMaxKinds) return {};
  return refuse(Reason::kOverLimit, "a request lists at most {} kinds of event", kMaxKinds);
}

// The reply's cursor also moves past the events that the request filters out.
Result<v1::WatchEventsResponse> next_batch(const sky::EventLog& log, const std::string& world_id,
                                           const v1::WatchEventsRequest& request,
                                           const std::optional<EventZone>& zone);

}  // namespace almanac::api
