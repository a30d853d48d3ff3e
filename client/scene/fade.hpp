// A displayed value that follows a target. It tracks gradual change exactly, and spreads a jump
// over kFadeSeconds, starting from the value on display.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

namespace almanac::scene {

inline constexpr double kFadeSeconds = 6;

// How long a fade waits before it starts.
struct Delay {
  double rising = 0;
  double falling = 0;
};

class Fade {
 public:
  double follow(double target, double seconds, Delay delay = {}) {
    constexpr double kMinJump = 0.015;
    if (target_ && std::abs(target - *target_) > kMinJump) {
      offset_ = shown_ - target;
      age_ = offset_ < 0 ? -delay.rising : -delay.falling;
    }
    target_ = target;
    age_ += seconds;
    return shown_ = target + offset_ * (1 - std::clamp(age_ / kFadeSeconds, 0.0, 1.0));
  }

 private:
  std::optional<double> target_;
  double shown_ = 0;
  double offset_ = 0;
  double age_ = 0;
};

}  // namespace almanac::scene
