#include "server/api/source/event_batch.hpp"

#include <algorithm>

#include "shared/wire/request.hpp"

namespace almanac::api {
namespace {

constexpr std::size_t kEventsPerBatch = 256;

bool concerns(const sky::Event& event, const EventZone& zone) {
  if (!event.zone_id.empty()) {
    const sky::ZoneId id(event.zone_id);
    return id == zone.id || std::ranges::any_of(zone.former_ids, [&](const auto& former) {
             return sky::ZoneId(former) == id;
           });
  }
  return event.kind != sky::EventKind::kDayPhase || !zone.has_own_latitude;
}

}  // namespace

Result<v1::WatchEventsResponse> next_batch(const sky::EventLog& log, const std::string& world_id,
                                           const v1::WatchEventsRequest& request,
                                           const std::optional<EventZone>& zone) {
  sky::Table<sky::EventKind, bool> wanted;
  wanted.values.fill(request.kinds().empty());
  for (const int kind : request.kinds()) {
    const auto known = wire::require<sky::EventKind>(static_cast<v1::EventKind>(kind));
    if (!known) return pass_on(known);
    wanted[*known] = true;
  }
  const auto cursor =
      request.has_after_sequence() ? EventSequence{request.after_sequence()} : log.latest();
  const auto events = log.read_after(cursor, kEventsPerBatch);
  if (!events) return pass_on(events);

  v1::WatchEventsResponse reply;
  reply.set_world_id(world_id);
  reply.set_cursor(raw(events->empty() ? cursor : events->back().sequence));
  for (const auto& event : *events) {
    if (wanted[event.kind] && (!zone || concerns(event, *zone))) {
      *reply.add_events() = wire::encode(event);
    }
  }
  return reply;
}

}  // namespace almanac::api
