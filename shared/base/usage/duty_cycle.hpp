// Lets one kind of work have up to half of a thread, in slices short enough that the thread's other
// work is not kept waiting. The caller passes in the time. Not thread-safe.
#pragma once

#include <algorithm>
#include <chrono>

#include "shared/base/usage/cpu_time.hpp"

namespace almanac::usage {

class DutyCycle {
 public:
  using Time = std::chrono::steady_clock::time_point;

  bool has_time(Time now) const { return rested_at_ < now + 2 * kSlice; }

  // When a whole slice is free again.
  Time rested_at() const { return rested_at_; }

  // Returns the processor time that the work took.
  template <class Work>
  std::chrono::nanoseconds run(Time now, Work work) {
    const auto start = cpu_time();
    work();
    const auto cost = cpu_time() - start;
    rested_at_ = std::max(rested_at_, now) + 2 * cost;
    return cost;
  }

 private:
  static constexpr std::chrono::milliseconds kSlice{2};

  Time rested_at_;
};

}  // namespace almanac::usage
