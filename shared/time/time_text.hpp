// Times as people type and read them. docs/time.md has the grammar.
#pragma once

#include <optional>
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
  std::optional<UtcTime> utc;     // the real time at `now`; unset where no clock is running
  bool is_anchored = false;       // game time has always kept that pace with real time
};

// A length on the game's clock, or on the real one.
struct Length {
  std::chrono::milliseconds duration{0};
  bool is_real = false;

  bool operator==(const Length&) const = default;
};

// The game time that passes in `real`, which may be negative. It is capped so that sums of a few
// results cannot overflow.
GameDuration at_pace(RealDuration real, double game_ms_per_second);

// "90m" or "real:48h", with a real length left as it is.
Result<Length> parse_length(std::string_view typed, const Calendar& calendar);
std::string format_length(Length length);

// "90m", "1d12h", "real:48h". Never negative, and no longer than the calendar lasts.
Result<GameDuration> parse_duration(std::string_view typed, const TimeContext& context);

// "45d15h", "+6h", "-2d", or the next "06:00", "dawn", "winter" or "winter:12". A real instant,
// "2027-01-02T20:00+01:00", gives the moment that the clock reaches then at its present pace.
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
