// An in-memory buffer of the newest committed events. Each reader keeps its own cursor. Safe to use
// from any thread.
#pragma once

#include <deque>
#include <mutex>
#include <vector>

#include <functional>
#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/queries/event.hpp"

namespace almanac::sky {

class EventLog {
 public:
  explicit EventLog(std::size_t capacity) : capacity_(capacity) {}

  void append(const std::vector<Event>& events);

  // 0 before the first event.
  EventSequence latest() const;

  // The cursor from which the newest `count` events can be read.
  EventSequence before_latest(std::size_t count) const;

  // Refuses a cursor whose next event has been evicted, or that this world never issued.
  Result<std::vector<Event>> read_after(EventSequence cursor, std::size_t most) const;

  // The same, but it calls visit() with each, under the lock, in place of copying them. Returns the
  // cursor after the last.
  Result<EventSequence> visit_after(EventSequence cursor, std::size_t most,
                                    const std::function<void(const Event&)>& visit) const;

 private:
  const std::size_t capacity_;
  mutable std::mutex mutex_;
  std::deque<Event> events_;  // with consecutive sequences
};

}  // namespace almanac::sky
