// Sends events to WatchEvents streams. A reader is only a cursor into the source's log, so a slow
// reader misses nothing and needs no buffer. The caller passes in the time. Used only on the
// streams' thread.
#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include <deque>
#include "server/api/world/world_source.hpp"
#include "server/net/fanout/stream_sink.hpp"
#include "server/net/fanout/watched_zones.hpp"
#include "shared/base/usage/duty_cycle.hpp"

namespace almanac::net {

class EventFeed {
 public:
  EventFeed(const api::WorldSource& source, WatchedZones& watched)
      : source_(source), watched_(watched) {}

  void join(StreamSink& sink, const v1::WatchEventsRequest& request, Steady::time_point now);
  void leave(StreamSink& sink);
  void on_writable(StreamSink& sink, Steady::time_point now);

  // When pump() must next be called for the readers that are waiting their turn.
  Steady::time_point next_turn() const {
    if (!queue_.empty()) return {};
    return replays_.empty() ? Steady::time_point::max() : duty_.rested_at();
  }

  // Sends a bounded part of what is due. Returns when to call again if the source does not change
  // before then.
  Steady::time_point pump(Steady::time_point now);

 private:
  struct Reader {
    v1::WatchEventsRequest request;  // its after_sequence is the cursor
    Steady::time_point heartbeat_due;
    bool is_queued = false;
  };

  struct Batch {
    EventSequence cursor{};
    bool has_events = false;
    Payload payload;
  };

  // Keyed by the serialized request, so that readers at the same cursor share one encoding.
  using Batches = std::map<std::string, Result<Batch>>;

  bool is_far_behind(const Reader& reader) const;
  void enqueue(StreamSink& sink, Reader& reader);
  void replay(Steady::time_point now);
  void serve(StreamSink& sink, Reader& reader, Steady::time_point now, Batches& batches);
  Result<Batch>& batch_for(const v1::WatchEventsRequest& request, Batches& batches) const;

  const api::WorldSource& source_;
  WatchedZones& watched_;
  std::unordered_map<StreamSink*, Reader> readers_;
  std::deque<StreamSink*> queue_;    // may have sinks that have left
  std::deque<StreamSink*> replays_;  // the same, for readers that are far behind
  Batches replayed_;                 // lately, since readers often fall behind together
  usage::DutyCycle duty_;
  EventSequence pumped_through_{};
  Steady::time_point next_heartbeat_;
};

}  // namespace almanac::net
