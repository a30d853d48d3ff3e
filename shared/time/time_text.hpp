// Times as people type and read them. docs/time.md has the grammar.
#pragma once

#include <string>
#include <string_view>

#include "shared/refusal/refusal.hpp"
#include "shared/time/calendar.hpp"
#include "shared/time/time.hpp"

namespace almanac::sky {

// What a relative time is relative to.
struct TimeContext {
  Calendar calendar;
  GameTime now;
  double game_ms_per_second = 0;  // the pace while running, for "real:"
};

// "90m", "1d12h", "real:48h". Never negative, and no longer than the calendar lasts.
Result<GameDuration> parse_duration(std::string_view typed, const TimeContext& context);

// "45d15h", "+6h", "-2d", or the next "06:00", "dawn", "winter" or "winter:12".
Result<GameTime> parse_moment(std::string_view typed, const TimeContext& context);

// "06:30" or "dawn", as the time since midnight.
Result<GameDuration> parse_time_of_day(std::string_view typed);

// Refuses a moment before day 0 or after the calendar's end.
Result<GameTime> check_moment(GameTime moment, const Calendar& calendar);

// "1d12h", which parse_duration() reads back exactly.
std::string format_duration(GameDuration duration);

// The two largest units only: "3d4h", "12m30s".
std::string format_rough_duration(GameDuration duration);

// "15:00"
std::string format_time_of_day(GameDuration since_midnight);

// "Summer 15, year 2, 15:00", with day and year counted from 1.
std::string format_date(const Date& date);

}  // namespace almanac::sky
