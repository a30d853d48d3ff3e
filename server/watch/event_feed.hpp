// Sends events to their readers. A reader is only a cursor into the source's log, so a slow one
// misses nothing and holds no memory. It is handed its time, and belongs to the streams' thread.
#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "server/watch/outlet.hpp"
#include "server/watch/source.hpp"

namespace almanac::watch {

class EventFeed {
 public:
  explicit EventFeed(const Source& source) : source_(source) {}

  void join(Outlet& outlet, const v1::WatchEventsRequest& request, Steady::time_point now);
  void leave(Outlet& outlet) { readers_.erase(&outlet); }
  void on_writable(Outlet& outlet, Steady::time_point now);

  // Sends what is due, and says when to call again if the source stays quiet.
  Steady::time_point pump(Steady::time_point now);

 private:
  struct Reader {
    v1::WatchEventsRequest request;  // its after_sequence is the cursor
    Steady::time_point heartbeat_due;
  };

  struct Batch {
    EventSequence cursor{};
    bool has_events = false;
    Payload payload;
  };

  // By the request's bytes, so that readers who keep up share one encoding.
  using Batches = std::map<std::string, Result<Batch>>;

  void serve(Outlet& outlet, Reader& reader, Steady::time_point now, Batches& batches);
  Result<Batch>& batch_for(const v1::WatchEventsRequest& request, Batches& batches) const;

  const Source& source_;
  std::unordered_map<Outlet*, Reader> readers_;
  EventSequence pumped_through_{};
  Steady::time_point next_heartbeat_;
};

}  // namespace almanac::watch
