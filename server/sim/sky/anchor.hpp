// The clock of an anchored world, whose game time is a function of real time.
#pragma once

#include "shared/sky/config/settings.hpp"

namespace almanac::world {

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
