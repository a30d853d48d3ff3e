// The server's eased figures never jump at one place, but they do from one cell to the next, and
// when the clock jumps. This spreads such a jump over a little real time.
#pragma once

#include "client/core/steady.hpp"
#include "shared/sky/queries/eased.hpp"

namespace almanac::client {

class Glide {
 public:
  static constexpr std::chrono::duration<double> kLength{1.5};

  // `old` is what the last frame gives for the moment of the new one.
  void begin(sky::Eased old, const sky::Eased& fresh, Steady::time_point now) {
    const sky::Eased unglided = old;
    apply(old, now);
    bool jumps = false;
    for (const auto trend : sky::kTrends)
      jumps = jumps || std::abs((unglided.*trend).value - (fresh.*trend).value) > kNoJump;
    if (!jumps) return;
    for (std::size_t i = 0; i < offsets_.size(); ++i)
      offsets_[i] = (old.*sky::kTrends[i]).value - (fresh.*sky::kTrends[i]).value;
    began_ = now;
  }

  void apply(sky::Eased& eased, Steady::time_point now) const {
    const double left = std::clamp(1 - (now - began_) / kLength, 0.0, 1.0);
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
      double& value = (eased.*sky::kTrends[i]).value;
      value = std::max(0.0, value + offsets_[i] * left);
    }
  }

 private:
  static constexpr double kNoJump = 1e-6;

  std::array<double, sky::kTrends.size()> offsets_{};
  Steady::time_point began_;
};

}  // namespace almanac::client
