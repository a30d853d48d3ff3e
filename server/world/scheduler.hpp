// Turns the passing of time into events. It remembers only what it last told of each zone, which
// can be read off the timeline again, so a restart needs nothing but the clock to carry on.
// Owned by the world's thread.
#pragma once

#include <set>
#include <unordered_map>
#include <vector>

#include "server/world/view.hpp"
#include "server/world/zone_watch.hpp"

namespace almanac::world {

class Scheduler {
 public:
  using Events = std::vector<sky::Event>;

  // Takes everything up to now as told.
  explicit Scheduler(const View& view);

  // Lives from now toward `target`, and returns how far it got: it stops at the first whole moment
  // after reading `effort` zones. The events are the same however the way is divided.
  GameTime run(const View& view, GameTime target, int effort, Events& events);

  // Tells what differs now that the timeline has changed or the clock has jumped.
  void review(const View& view, Events& events);
  void review(const View& view, const sky::ZoneId& changed, Events& events);

 private:
  void check(const View& view, std::size_t index, GameTime time, Events& events);

  std::unordered_map<sky::ZoneId, Reading> told_;
  std::set<std::pair<GameTime, std::size_t>> agenda_;  // when to read each zone, by its index
  GameTime next_calendar_event_;
};

}  // namespace almanac::world
