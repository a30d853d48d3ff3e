#include "shared/sky/queries/event_log.hpp"

#include <algorithm>

namespace almanac::sky {

void EventLog::append(const std::vector<Event>& events) {
  const std::scoped_lock lock(mutex_);
  for (const auto& event : events) {
    if (!events_.empty() && event.sequence != successor(events_.back().sequence)) events_.clear();
    events_.push_back(event);
    if (events_.size() > capacity_) events_.pop_front();
  }
}

EventSequence EventLog::latest() const { return before_latest(0); }

EventSequence EventLog::before_latest(std::size_t count) const {
  const std::scoped_lock lock(mutex_);
  if (events_.empty()) return {};
  return EventSequence{raw(events_.back().sequence) -
                       static_cast<std::int64_t>(std::min(count, events_.size()))};
}

Result<std::vector<Event>> EventLog::read_after(EventSequence cursor, std::size_t most) const {
  std::vector<Event> events;
  return visit_after(cursor, most, [&](const Event& event) { events.push_back(event); })
      .map([&](EventSequence) { return std::move(events); });
}

Result<EventSequence> EventLog::visit_after(EventSequence cursor, std::size_t most,
                                            const std::function<void(const Event&)>& visit) const {
  const std::scoped_lock lock(mutex_);
  const auto latest = events_.empty() ? 0 : raw(events_.back().sequence);
  const auto earliest_cursor = latest - std::ssize(events_);
  if (raw(cursor) < 0 || raw(cursor) > latest) {
    return refuse(Reason::kBadArgument, "there is no event {}: this world's latest is {}",
                  raw(cursor), latest);
  }
  if (raw(cursor) < earliest_cursor) {
    return refuse(Reason::kEventsExpired,
                  "events {} to {} are no longer kept; resume after {}, or from now",
                  raw(cursor) + 1, earliest_cursor, earliest_cursor);
  }
  const auto first = events_.begin() + static_cast<std::ptrdiff_t>(raw(cursor) - earliest_cursor);
  const auto count = std::min(events_.end() - first, static_cast<std::ptrdiff_t>(most));
  std::for_each_n(first, count, std::cref(visit));
  return EventSequence{raw(cursor) + count};
}

}  // namespace almanac::sky
