// Times as people type and read them. docs/time.md has the grammar.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/time/calendar.hpp"
#include "shared/sky/time/date_text.hpp"
#include "shared/sky/time/nights.hpp"
#include "shared/sky/time/time.hpp"
#include "shared/sky/time/time_of_day.hpp"

namespace almanac::sky {

// What a relative time is relative to.
struct TimeContext {
  Calendar calendar;
  GameTime now;
  double game_ms_per_second = 0;  // the pace while running by day, for "real:"
  std::optional<UtcTime> utc;     // the real time at `now`; unset where no clock is running
  std::function<GameTime(UtcTime)> anchored_time;  // set if game time is a function of real time
  std::shared_ptr<const Nights> nights;            // set if the pace is different by night

  // The game time that passes in `real` from `from` on.
  GameDuration game_time_in(RealDuration real, GameTime from) const;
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

// "90m", "1d12h", "real:48h". Never negative, and no longer than the calendar lasts. Years differ
// in length, so "2y" is the time from now until the same date two years on.
Result<GameDuration> parse_duration(std::string_view typed, const TimeContext& context);

// "45d15h", "+6h", "-2d", the next "06:00" or "dawn", or a date as parse_date() reads it. A real
// instant, "2027-01-02T20:00+01:00", gives the moment that the clock reaches then at its present
// pace.
Result<GameTime> parse_moment(std::string_view typed, const TimeContext& context);

// Refuses a moment before day 0 or after the calendar's end.
Result<GameTime> check_moment(GameTime moment, const Calendar& calendar);

// "1d12h", which parse_duration() reads back exactly.
std::string format_duration(GameDuration duration);

// The two largest units only: "3d4h", "12m30s".
std::string format_rough_duration(GameDuration duration);

}  // namespace almanac::sky
