// When an event on the game's calendar occurs. Which day of a range it takes is part of the stored
// roll (docs/roll.md).
#pragma once

#include <string>

#include "shared/sky/math/keyed_hash.hpp"
#include "shared/sky/time/day_rule.hpp"

namespace almanac::sky {

class Schedule {
 public:
  Schedule(Seed seed, const std::string& event_id, Calendar calendar, DayRule days,
           GameDuration time_of_day)
      : hash_(seed, text::ascii_lower(event_id)),
        calendar_(std::move(calendar)),
        days_(days),
        time_of_day_(time_of_day) {}

  // Occurrences are numbered in order, and go back before day 0.
  GameTime time_of(std::int64_t number) const {
    const auto [first, length] = window_of(days_, calendar_, number);
    const auto later =
        length == 1 ? 0 : hash_.draw(Purpose::kEventDay, first) % static_cast<unsigned>(length);
    return start_of_day(first + static_cast<std::int64_t>(later)) + time_of_day_;
  }

  // The number of the latest occurrence at or before `time`.
  std::int64_t number_at(GameTime time) const {
    const auto number = latest_window(days_, calendar_, floor_div(ms(time), kDay.count()));
    return time_of(number) <= time ? number : number - 1;
  }

  // From the latest occurrence at or before `time` up to the next.
  Interval around(GameTime time) const {
    const auto number = latest_window(days_, calendar_, floor_div(ms(time), kDay.count()));
    const GameTime near = time_of(number);
    return near <= time ? Interval{near, time_of(number + 1)} : Interval{time_of(number - 1), near};
  }

 private:
  KeyedHash hash_;
  Calendar calendar_;
  DayRule days_;
  GameDuration time_of_day_;
};

}  // namespace almanac::sky
