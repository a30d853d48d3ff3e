// The weather that events on the game's calendar bring. It is part of the rules, so it has no
// stored row. It hides the roll, and an operator's override hides it.
#pragma once

#include <vector>

#include "shared/sky/kinds/kinds.hpp"
#include "shared/sky/weather/schedule.hpp"
#include "shared/sky/zones/zone_list.hpp"

namespace almanac::sky {

class EventWeather {
 public:
  // One step of an event.
  struct Event {
    SharedValue<std::string> id;
    std::optional<ZoneNumber> zone;  // unset for all zones
    Schedule schedule;
    GameDuration length;
    Kind kind;
    Micro intensity;
    int priority = 0;
    GameDuration delay;
    SharedValue<GivenFigures> given;

    // From the step's latest start at or before `time` up to its next.
    Interval around(GameTime time) const {
      const auto [latest, next] = schedule.around(time - delay);
      return {latest + delay, next + delay};
    }

    bool covers(ZoneNumber number) const { return zone.value_or(number) == number; }
  };

  struct Reading {
    const Event* winner = nullptr;  // null where no event brings weather
    Interval span;                  // of the winner's latest occurrence
    GameTime until = kNever;        // the winner is the same up to here
  };

  // Throws if an event's zone or kind is unknown.
  EventWeather(Seed seed, const Calendar& calendar, const SkyConfig& rules, const Kinds& kinds,
               const ZoneList& zones);

  // The highest priority comes first, then the later in the world file.
  const std::vector<Event>& events() const { return events_; }

  Reading at(ZoneNumber zone, GameTime time) const;

 private:
  std::vector<Event> events_;
};

}  // namespace almanac::sky
