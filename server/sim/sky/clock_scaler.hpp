// Turns real time into game time and carries the remainder, so that uneven steps add up to exactly
// what one big step gives.
#pragma once

#include <algorithm>
#include <chrono>

#include "shared/base/types/micro.hpp"
#include "shared/sky/time/time.hpp"

namespace almanac::world {

class ClockScaler {
 public:
  // The result is capped at `most`.
  GameDuration to_game_time(std::chrono::nanoseconds real, sky::Micro scale,
                            sky::Micro day_length_minutes, GameDuration most) {
    constexpr std::int64_t kNanosecondsPerMs = 1'000'000;
    const sky::Wide divisor = sky::Wide{day_length_minutes.millionths()} * kNanosecondsPerMs;
    const sky::Wide total =
        remainder_ % divisor + sky::Wide{real.count()} * (kDay / kMinute) * scale.millionths();
    remainder_ = total % divisor;
    return GameDuration(
        static_cast<std::int64_t>(std::min<sky::Wide>(total / divisor, most.count())));
  }

 private:
  sky::Wide remainder_ = 0;
};

}  // namespace almanac::world
