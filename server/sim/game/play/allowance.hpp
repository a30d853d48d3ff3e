// A rate limit that allows bursts: a leaky bucket.
#pragma once

#include <algorithm>
#include <chrono>

namespace almanac::play {

using Steady = std::chrono::steady_clock;

class Allowance {
 public:
  // `burst` uses at once, and then one in each `gap`.
  constexpr Allowance(int burst, std::chrono::milliseconds gap) : gap_(gap), room_(burst * gap) {}

  bool has(int uses, Steady::time_point now) const { return after(uses, now) - now <= room_; }

  // False, with nothing spent, if there is not enough.
  bool spend(int uses, Steady::time_point now) {
    if (!has(uses, now)) return false;
    full_at_ = after(uses, now);
    return true;
  }

 private:
  Steady::time_point after(int uses, Steady::time_point now) const {
    return std::max(full_at_, now) + uses * gap_;
  }

  std::chrono::milliseconds gap_;
  std::chrono::milliseconds room_;
  Steady::time_point full_at_;
};

}  // namespace almanac::play
