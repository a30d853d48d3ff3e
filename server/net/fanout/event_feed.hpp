// Sends events to WatchEvents streams. A reader is only a cursor into the source's log, so a slow
// reader misses nothing and needs no buffer. The caller passes in the time. Used only on the
// streams' thread.
#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include <deque>
#include "server/api/source/source.hpp"
#include "server/net/fanout/stream_sink.hpp"
#include "server/net/fanout/watched_zones.hpp"

namespace almanac::net {

class EventFeed {
 public:
  EventFeed(const api::Source& source, WatchedZones& watched)
      : source_(source), watched_(watched) {}

  void join(StreamSink& sink, const v1::WatchEventsRequest& request, Steady::time_point now);
  void leave(StreamSink& sink);
  void on_writable(StreamSink& sink, Steady::time_point now);

  // Whether a reader is waiting for the next pump(), which should then come soon.
  bool has_backlog() const { return !queue_.empty(); }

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

  void enqueue(StreamSink& sink, Reader& reader);
  void serve(StreamSink& sink, Reader& reader, Steady::time_point now, Batches& batches);
  Result<Batch>& batch_for(const v1::WatchEventsRequest& request, Batches& batches) const;

  const api::Source& source_;
  WatchedZones& watched_;
  std::unordered_map<StreamSink*, Reader> readers_;
  std::deque<StreamSink*> queue_;  // may have sinks that have left
  EventSequence pumped_through_{};
  Steady::time_point next_heartbeat_;
};

}  // namespace almanac::net
