#include "shared/sky/time/smooth_clock.hpp"

#include <algorithm>
#include <cmath>

namespace almanac::sky {
namespace {

constexpr double kLagSeconds = 0.4;
constexpr double kCatchUpSeconds = 0.5;
constexpr double kMaxRate = 1e15;

GameDuration game_ms(double count) {
  constexpr double kMax = 1e18;
  return GameDuration(std::llround(std::clamp(count, -kMax, kMax)));
}

}  // namespace

void SmoothClock::sync(Epoch epoch, GameTime time, double game_ms_per_second, RealTime now) {
  shown_at_sync_ = epoch_ == epoch ? at(now) : time;
  epoch_ = epoch;
  synced_at_ = now;
  frame_time_ = time;
  rate_ = game_ms_per_second > 0 ? std::min(game_ms_per_second, kMaxRate) : 0;
}

void SmoothClock::hold(RealTime now) {
  if (epoch_) sync(*epoch_, at(now), 0, now);
}

GameTime SmoothClock::at(RealTime now) const {
  if (rate_ == 0) return std::max(shown_at_sync_, frame_time_);
  const double seconds = std::max(0.0, std::chrono::duration<double>(now - synced_at_).count());
  const auto behind = std::max(GameDuration(0), target(0) - shown_at_sync_);
  const double share_left = std::max(0.0, 1 - seconds / kCatchUpSeconds);
  return std::max(target(seconds) - game_ms(static_cast<double>(behind.count()) * share_left),
                  shown_at_sync_);
}

GameTime SmoothClock::target(double seconds) const {
  return frame_time_ + game_ms(rate_ * (seconds - kLagSeconds));
}

}  // namespace almanac::sky
