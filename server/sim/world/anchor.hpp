// The clock of an anchored world, whose game time is a function of real time.
#pragma once

#include <algorithm>

#include "shared/config/settings.hpp"

namespace almanac::world {

// The time since the anchor at the world's pace, within the calendar's limits. The rules must have
// an anchor.
inline GameTime anchored_time(const config::ClockSettings& clock, UtcTime utc) {
  const sky::Wide since_ms = (utc - clock.anchor.value_or(utc)).count();
  const sky::Wide game_ms =
      since_ms * (kDay / kMinute) * sky::Micro::kPerUnit / clock.day_length_minutes.millionths();
  return game_time(static_cast<std::int64_t>(
      std::clamp<sky::Wide>(game_ms, 0, ms(clock.calendar.last_moment()))));
}

// An anchored clock lives through a lag of up to a real minute, and skips a longer one.
inline bool is_far_behind_anchor(const config::ClockSettings& clock, GameTime now, UtcTime utc) {
  return clock.anchor && anchored_time(clock, utc - std::chrono::minutes(1)) > now;
}

inline tl::unexpected<Refusal> refuse_while_anchored(std::string_view done) {
  return refuse(Reason::kAnchored,
                "this world's clock is anchored to real time, so it cannot be {}; remove "
                "world_clock.anchor from its rules to free it",
                done);
}

}  // namespace almanac::world
