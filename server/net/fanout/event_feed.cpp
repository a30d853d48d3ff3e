#include "server/net/fanout/event_feed.hpp"

namespace almanac::net {
namespace {

// Heartbeats are sent in rounds this far apart. Each falls due one round early, so none is late.
constexpr auto kHeartbeatRound = kDefaultHeartbeat / 5;

}  // namespace

void EventFeed::join(StreamSink& sink, const v1::WatchEventsRequest& request,
                     Steady::time_point now) {
  Reader reader{.request = request, .heartbeat_due = now};
  if (!request.zone_id().empty()) {
    const auto zone = source_.frame_set()->locate(request.zone_id());
    if (!zone) return sink.close(zone.error());
    reader.request.set_zone_id(
        zone->key());  // it may have been asked for by a name that will change
    watched_.add(zone->key());
  }
  readers_[&sink] = std::move(reader);
  on_writable(sink, now);
}

void EventFeed::leave(StreamSink& sink) {
  const auto reader = readers_.extract(&sink);
  if (reader && !reader.mapped().request.zone_id().empty())
    watched_.remove(reader.mapped().request.zone_id());
}

void EventFeed::on_writable(StreamSink& sink, Steady::time_point now) {
  const auto found = readers_.find(&sink);
  if (found == readers_.end()) return;
  Batches batches;
  serve(sink, found->second, now, batches);
}

Steady::time_point EventFeed::pump(Steady::time_point now) {
  const EventSequence latest = source_.latest_event();
  if (latest == pumped_through_ && now < next_heartbeat_) return next_heartbeat_;
  pumped_through_ = latest;
  next_heartbeat_ = now + kHeartbeatRound;
  Batches batches;
  for (auto each = readers_.begin(); each != readers_.end();) {
    auto& [sink, reader] = *each++;
    serve(*sink, reader, now, batches);
  }
  return next_heartbeat_;
}

void EventFeed::serve(StreamSink& sink, Reader& reader, Steady::time_point now, Batches& batches) {
  const bool beats = now >= reader.heartbeat_due;
  const auto latest = raw(source_.latest_event());
  while (!sink.is_busy() && (beats || reader.request.after_sequence() < latest)) {
    auto& batch = batch_for(reader.request, batches);
    if (!batch) {
      sink.close(batch.error());
      return leave(sink);
    }
    reader.request.set_after_sequence(raw(batch->cursor));
    if (!batch->has_events && !beats) continue;
    reader.heartbeat_due = now + kDefaultHeartbeat - kHeartbeatRound;
    return sink.write(batch->payload);
  }
}

Result<EventFeed::Batch>& EventFeed::batch_for(const v1::WatchEventsRequest& request,
                                               Batches& batches) const {
  const auto [slot, is_new] = batches.try_emplace(request.SerializeAsString());
  if (is_new) {
    slot->second = source_.answer(request).map([](const v1::WatchEventsResponse& reply) {
      return Batch{
          EventSequence{reply.cursor()}, !reply.events().empty(), {reply.SerializeAsString()}};
    });
  }
  return slot->second;
}

}  // namespace almanac::net
