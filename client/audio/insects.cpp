#include "client/audio/insects.hpp"

namespace almanac::audio {

Stereo Insects::next(const Levels& levels) {
  constexpr double kPulsesPerCycle = 12;
  constexpr double kPulsesPerChirp = 4;
  if (levels.insects == 0) return {};
  const double chirps_per_second = 1.3 + 1.7 * levels.warmth;
  Stereo sum;
  for (Cricket& cricket : crickets_) {
    cricket.phase += cricket.pace * chirps_per_second * kSampleSeconds;
    if (cricket.phase >= 1) cricket.phase -= 1;
    const double effort = cricket.effort.next(random_, 4);
    const double pulses = cricket.phase * kPulsesPerCycle;
    if (pulses >= kPulsesPerChirp) continue;
    const double done = pulses - std::floor(pulses);
    const double envelope = ramp(0, 0.35, done) * ramp(1, 0.5, done);
    sum = sum + panned(effort * envelope * cricket.wing.next(cricket.hz), cricket.pan);
  }
  return sum * (0.025 * levels.insects);
}

}  // namespace almanac::audio
