#include "server/api/world/event_batch.hpp"

#include <algorithm>

#include "shared/wire/sky/request.hpp"

namespace almanac::api {
namespace {

constexpr std::size_t kEventsPerBatch = 1'024;  // with those that are filtered out

bool concerns(const sky::Event& event, const EventZone& zone) {
  if (!event.place_id.empty() && !zone.place_id.empty())
    return text::fold(event.place_id) == text::fold(zone.place_id);
  if (!event.zone_id.empty()) {
    const auto is_id = [&](const std::string& id) {
      return text::equal_in_any_case(id, event.zone_id);
    };
    return is_id(zone.id.key()) || std::ranges::any_of(zone.former_ids, is_id);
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
  v1::WatchEventsResponse reply;
  const auto reached = log.visit_after(cursor, kEventsPerBatch, [&](const sky::Event& event) {
    if (wanted[event.kind] && (!zone || concerns(event, *zone)))
      *reply.add_events() = wire::encode(event);
  });
  if (!reached) return pass_on(reached);
  reply.set_world_id(world_id);
  reply.set_cursor(raw(*reached));
  return reply;
}

}  // namespace almanac::api
