// Crickets, which chirp faster on a warmer night, as real ones do. The audio thread owns it.
#pragma once

#include "client/audio/signal.hpp"

namespace almanac::audio {

class Insects {
 public:
  Stereo next(const Levels& levels) {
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

 private:
  struct Cricket {
    double hz = 0;
    double pace = 0;  // unlike the others', so that they drift in and out of step
    double pan = 0;
    double phase = 0;  // from the start of one chirp to the next, 0 up to 1
    Oscillator wing;
    Drift effort;
  };

  Random random_{5};
  std::array<Cricket, 4> crickets_{{{3'700, 1, -0.8, 0},
                                    {4'150, 1.13, 0.6, 0.3},
                                    {2'900, 0.79, 0.1, 0.55},
                                    {4'500, 0.91, -0.2, 0.8}}};
};

}  // namespace almanac::audio
