// Decides what real time to believe. The machine's clock can be wrong, so a time earlier than one
// that was already believed is not. The caller reads the clocks.
#pragma once

#include <algorithm>
#include <chrono>

#include "shared/sky/time/time.hpp"

namespace almanac::world {

struct ClockReading {
  UtcTime system;
  // Since the last reading, on a clock that is never set and that stops while the machine sleeps.
  std::chrono::nanoseconds elapsed{0};
};

class WallClock {
 public:
  // Almanac did not exist before this, so an earlier time comes from a clock that was never set.
  static constexpr UtcTime kEarliest = std::chrono::sys_days(std::chrono::January / 1 / 2020);

  // A machine's clock that is put back by no more than this is simply waited for.
  static constexpr std::chrono::minutes kLongestWait{1};

  UtcTime believe(UtcTime last, const ClockReading& reading) {
    if (last - reading.system <= kLongestWait) return std::max(last, reading.system);
    remainder_ += reading.elapsed;
    const auto passed = std::chrono::floor<RealDuration>(remainder_);
    remainder_ -= passed;
    return last + passed;
  }

 private:
  std::chrono::nanoseconds remainder_{0};
};

}  // namespace almanac::world
