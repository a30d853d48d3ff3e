#include "client/audio/thunder.hpp"

namespace almanac::audio {

void Thunder::add(const Thunderclap& clap) {
  constexpr double kHalfAsNearM = 600;
  const double nearness = kHalfAsNearM / (kHalfAsNearM + clap.distance_m);
  for (Roll& roll : rolls_) {
    if (roll.age < roll.length) continue;
    roll = {.age = -clap.distance_m / kSoundMetresPerSecond,
            .length = random_.between(7, 9) - 2 * nearness,
            .nearness = nearness,
            .pan = clap.pan};
    return;
  }
}

Stereo Thunder::next() {
  Stereo sum;
  for (Roll& roll : rolls_) {
    if (roll.age < roll.length) sum = sum + next_of(roll);
  }
  // No speaker plays the lowest part, which would only use up headroom.
  return floor_.high_pass(sum, 35);
}

Stereo Thunder::next_of(Roll& roll) {
  roll.age += kSampleSeconds;
  if (roll.age <= 0) return {};
  const double farness = 1 - roll.nearness;
  const double left = 1 - roll.age / roll.length;
  const double rumble = roll.rumble.next(random_, 0.05 + 0.2 * (1 - left));
  const double crack = roll.nearness * roll.nearness / (1 + 40 * roll.age * roll.age);
  const double hz = 80 + (70 + 150 * roll.nearness) * left * (0.5 + rumble) + 2'200 * crack;
  const double envelope =
      ramp(0, 0.015 + 0.6 * farness * farness, roll.age) * left * left * (0.3 + 0.7 * rumble);
  // A narrower band of noise has less power, which the square root makes up for.
  const double gain = (0.3 + 0.7 * roll.nearness) * envelope * 75 / std::sqrt(hz);
  return panned(roll.filter.low_pass(random_.noise(), hz) * gain, roll.pan * left);
}

}  // namespace almanac::audio
