#include "server/sim/world/scheduler.hpp"

#include <algorithm>
#include <iterator>

#include "server/sim/world/calendar_events.hpp"

namespace almanac::world {

Scheduler::Scheduler(const View& view) {
  Events none;
  review(view, none);
}

GameTime Scheduler::run(const View& view, GameTime target, int effort, Events& events) {
  for (;;) {
    const GameTime time = std::min(next_calendar_event_, next_readings_.begin()->first);
    if (time > target) return target;
    if (time == next_calendar_event_) {
      std::ranges::move(calendar_events(view.settings(), time - kInstant, time),
                        std::back_inserter(events));
      next_calendar_event_ = next_calendar_event(view.settings(), time);
      --effort;
    }
    for (; next_readings_.begin()->first == time; --effort) {
      check(view, next_readings_.begin()->second, time, events);
    }
    if (effort <= 0) return time;
  }
}

void Scheduler::review(const View& view, Events& events) {
  std::erase_if(last_readings_,
                [&](const auto& told) { return view.rules().find(told.first) == nullptr; });
  next_readings_.clear();
  for (std::size_t i = 0; i < view.rules().zones().size(); ++i) check(view, i, view.now(), events);
  next_calendar_event_ = next_calendar_event(view.settings(), view.now());
}

void Scheduler::review(const View& view, const sky::ZoneId& changed, Events& events) {
  if (changed == sky::ZoneId::all()) {
    review(view, events);
  } else if (const sky::Zone* zone = view.rules().find(changed)) {
    check(view, static_cast<std::size_t>(zone - view.rules().zones().data()), view.now(), events);
  }
}

void Scheduler::check(const View& view, std::size_t index, GameTime time, Events& events) {
  const sky::Zone& zone = view.rules().zones()[index];
  Reading reading = read_zone(*view.timeline, zone, time);
  Reading& told = last_readings_.try_emplace(zone.id, reading).first->second;
  report_changes(zone, told, reading, time, events);
  next_readings_.erase({told.holds_until, index});
  next_readings_.emplace(reading.holds_until, index);
  told = std::move(reading);
}

}  // namespace almanac::world
