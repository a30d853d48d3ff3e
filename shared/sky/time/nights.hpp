// A clock that runs at another pace while the sun is down. It converts between game time and
// "day time", which is what would pass if the clock always kept its pace by day. Immutable.
#pragma once

#include <array>
#include <vector>

#include "shared/base/types/micro.hpp"
#include "shared/sky/time/calendar.hpp"

namespace almanac::sky {

class Nights {
 public:
  // `scale` is above 0.
  Nights(Calendar calendar, double latitude_deg, Micro scale);

  // What multiplies the clock's pace at a moment. It changes only on the whole minute.
  Micro scale_at(GameTime time) const;

  GameDuration day_time_in(Interval span) const;

  // The moment that `day_time` leads to, which is no later than the calendar's end. `carried`
  // holds what is left of a game millisecond, so that small steps add up to one large one.
  GameTime after(GameTime from, GameDuration day_time, Wide& carried) const;
  GameTime after(GameTime from, GameDuration day_time) const {
    Wide carried = 0;
    return after(from, day_time, carried);
  }

 private:
  struct Day {
    GameDuration sunrise{0};
    GameDuration sunset{0};
    int sunny_minutes_before = 0;  // in its year
  };

  const Day& day_at(const Years::Year& year, GameTime time) const;

  // The day time since day 0, multiplied by the scale in millionths so that it is a whole number.
  Wide cost_until(GameTime time) const;

  Calendar calendar_;
  Micro scale_;
  std::array<std::vector<Day>, 2> days_;  // of a common year and a leap year
  PerYear sunny_minutes_;
};

}  // namespace almanac::sky
