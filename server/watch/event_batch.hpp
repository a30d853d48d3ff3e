// The next message of a WatchEvents stream.
#pragma once

#include "server/watch/source.hpp"
#include "shared/sky/event_log.hpp"

namespace almanac::watch {

// The zone that a request names.
struct EventZone {
  sky::ZoneId id;
  bool has_own_latitude = false;
};

// Its cursor also moves past events that the request leaves out.
Result<v1::WatchEventsResponse> next_batch(const sky::EventLog& log, const std::string& world_id,
                                           const v1::WatchEventsRequest& request,
                                           const std::optional<EventZone>& zone);

}  // namespace almanac::watch
