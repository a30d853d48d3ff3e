// Measures how fast an overloaded clock really runs. The simulation proceeds in lumps, so one tick
// says little, and the rate is a mean over a second. Owned by the world's thread.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "shared/sky/time/time.hpp"

namespace almanac::engine {

class PaceMeter {
 public:
  struct Tick {
    double asked = 0;  // game milliseconds a second
    std::chrono::duration<double> real{};
    GameDuration simulated{};
    bool kept_up = true;
  };

  explicit PaceMeter(double asked = 0) : asked_(asked), measured_(asked) {}

  void add(const Tick& tick) {
    if (tick.asked != asked_) *this = PaceMeter(tick.asked);
    // Clients should learn at once that the clock has fallen behind.
    const bool is_news = !tick.kept_up && !window_.fell_behind && measured_ == asked_;
    if (is_news) window_ = {};
    window_.real += is_news ? std::max(tick.real, kShortestWindow) : tick.real;
    window_.simulated += tick.simulated;
    window_.fell_behind = window_.fell_behind || !tick.kept_up;
    if ((window_.real < kWindow && !is_news) ||
        (window_.fell_behind && window_.simulated == GameDuration(0)))
      return;

    const Window ended = std::exchange(window_, {});
    const double rate = static_cast<double>(ended.simulated.count()) / ended.real.count();
    // A new pace sends a frame to every watcher, so changes of up to 10% are ignored.
    if (!ended.fell_behind) {
      measured_ = asked_;
    } else if (std::abs(rate - measured_) > 0.1 * measured_) {
      measured_ = std::min(rate, asked_);
    }
  }

  double real_rate(double asked) const { return asked == asked_ ? measured_ : asked; }

 private:
  static constexpr std::chrono::duration<double> kWindow{1};
  static constexpr std::chrono::duration<double> kShortestWindow{0.05};

  struct Window {
    std::chrono::duration<double> real{};
    GameDuration simulated{};
    bool fell_behind = false;
  };

  double asked_;
  double measured_;
  Window window_;
};

}  // namespace almanac::engine
