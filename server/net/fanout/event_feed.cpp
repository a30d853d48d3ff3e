#include "server/net/fanout/event_feed.hpp"
#include <utility>
#include "server/api/world/event_batch.hpp"

namespace almanac::net {
namespace {

// Heartbeats are sent in rounds this far apart. Each falls due one round early, so none is late.
constexpr auto kHeartbeatRound = kDefaultHeartbeat / 5;

// Readers take turns, so that many who are far behind cannot hold up the frames.
constexpr std::size_t kBatchesPerPump = 64;
constexpr std::int64_t kFewEvents = 64;
constexpr std::size_t kKeptBatches = 16;

}  // namespace

void EventFeed::join(StreamSink& sink, const v1::WatchEventsRequest& request,
                     Steady::time_point now) {
  if (const auto fits = api::check_kind_count(request.kinds_size()); !fits)
    return sink.close(fits.error());
  Reader reader{.request = request, .heartbeat_due = now};
  reader.request.DiscardUnknownFields();
  if (!request.zone_id().empty()) {
    const auto frames = source_.frame_set();
    const auto zone = frames->locate(request.zone_id());
    if (!zone) return sink.close(zone.error());
    // It may have been asked for by a name that will change.
    if (frames->find_place(request.zone_id()) == nullptr) reader.request.set_zone_id(zone->key());
    watched_.add(reader.request.zone_id());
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
  if (is_far_behind(found->second)) return enqueue(sink, found->second);
  Batches batches;
  serve(sink, found->second, now, batches);
}

Steady::time_point EventFeed::pump(Steady::time_point now) {
  const EventSequence latest = source_.latest_event();
  if (latest != pumped_through_ || now >= next_heartbeat_) {
    pumped_through_ = latest;
    replayed_.clear();
    next_heartbeat_ = now + kHeartbeatRound;
    for (auto& [sink, reader] : readers_) enqueue(*sink, reader);
  }
  Batches batches;
  while (!queue_.empty() && batches.size() < kBatchesPerPump) {
    const auto next = readers_.find(queue_.front());
    queue_.pop_front();
    if (next == readers_.end()) continue;
    next->second.is_queued = false;
    serve(*next->first, next->second, now, batches);
  }
  replay(now);
  return std::min(std::max(now, next_turn()), next_heartbeat_);
}

// Long batches are costly to encode, so they get only a share of the thread.
void EventFeed::replay(Steady::time_point now) {
  while (!replays_.empty() && duty_.has_time(now)) {
    StreamSink* const sink = replays_.front();
    replays_.pop_front();
    const auto next = readers_.find(sink);
    if (next == readers_.end()) continue;
    next->second.is_queued = false;
    if (replayed_.size() >= kKeptBatches) replayed_.clear();
    const auto cost = duty_.run(now, [&] { serve(*sink, next->second, now, replayed_); });
    if (const auto within = sink->charge(cost); !within) {
      sink->close(within.error());
      leave(*sink);
    }
  }
}

bool EventFeed::is_far_behind(const Reader& reader) const {
  return reader.request.has_after_sequence() &&
         reader.request.after_sequence() < raw(source_.latest_event()) - kFewEvents;
}

void EventFeed::enqueue(StreamSink& sink, Reader& reader) {
  if (!std::exchange(reader.is_queued, true))
    (is_far_behind(reader) ? replays_ : queue_).push_back(&sink);
}

void EventFeed::serve(StreamSink& sink, Reader& reader, Steady::time_point now, Batches& batches) {
  const bool beats = now >= reader.heartbeat_due;
  const EventSequence latest = source_.latest_event();
  if (sink.is_busy() || (!beats && reader.request.after_sequence() >= raw(latest))) return;
  auto& batch = batch_for(reader.request, batches);
  if (!batch) {
    sink.close(batch.error());
    return leave(sink);
  }
  reader.request.set_after_sequence(raw(batch->cursor));
  if (batch->has_events || beats) {
    reader.heartbeat_due = now + kDefaultHeartbeat - kHeartbeatRound;
    sink.write(batch->payload);
  }
  // A sink that is busy goes on when it becomes writable.
  if (batch->cursor < latest && !sink.is_busy()) enqueue(sink, reader);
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
