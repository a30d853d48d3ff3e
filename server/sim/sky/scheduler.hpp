// Generates events as game time passes. Its only state is the last reading of each zone, which can
// be recomputed from the timeline, so a restart needs only the clock. Owned by the world's thread.
#pragma once

#include <set>
#include <vector>

#include "server/sim/sky/view.hpp"
#include "server/sim/sky/zone_events.hpp"

namespace almanac::world {

class Scheduler {
 public:
  using Events = std::vector<sky::Event>;

  // Where and when an override travels.
  struct Journey {
    sky::Route route;
    Interval span;
    bool is_cyclone = false;
  };

  // Treats every event up to now as already sent.
  explicit Scheduler(const View& view);

  // Generates the events from now toward `target`, and returns the time reached. After `effort`
  // zone readings it finishes the current instant and stops. Any step size gives the same events.
  GameTime run(const View& view, GameTime target, int effort, Events& events);

  // Generates events for whatever differs after a change to the timeline or a jump of the clock.
  void review(const View& view, Events& events);
  void review(const View& view, const sky::ZoneId& changed, Events& events);
  void review(const View& view, const std::vector<Journey>& changed, Events& events);

 private:
  void check(const View& view, sky::ZoneNumber number, GameTime time, GameDuration reach,
             Events& events);
  // After a reload, says for each zone whether its last reading is still good.
  std::vector<bool> follow_zones(const View& view);

  std::shared_ptr<const sky::CompiledSky> rules_;  // which number the zones below
  std::vector<std::optional<Reading>> last_readings_;
  std::set<std::pair<GameTime, sky::ZoneNumber>> next_readings_;  // when to read each zone
  GameTime next_calendar_event_;
};

}  // namespace almanac::world
