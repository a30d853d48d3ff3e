// Crickets, which chirp faster on a warmer night, as real ones do. The audio thread owns it.
#pragma once

#include "client/audio/signal.hpp"

namespace almanac::audio {

class Insects {
 public:
  Stereo next(const Levels& levels);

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
