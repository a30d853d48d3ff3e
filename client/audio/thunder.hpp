// Thunder: a crack if the strike was near, and then a roll. Distance makes it later, softer, deeper
// and longer. The audio thread owns it.
#pragma once

#include "client/audio/signal.hpp"

namespace almanac::audio {

class Thunder {
 public:
  // When kMaxRolls are on their way or sounding, the clap is left out.
  void add(const Thunderclap& clap);

  Stereo next();

 private:
  static constexpr std::size_t kMaxRolls = 8;

  struct Roll {
    double age = 0;     // in seconds, and below 0 while the sound travels
    double length = 0;  // in seconds
    double nearness = 0;
    double pan = 0;
    Drift rumble;
    Filter filter;
  };

  Stereo next_of(Roll& roll);

  Random random_{3};
  std::array<Roll, kMaxRolls> rolls_;
  Filter floor_;
};

}  // namespace almanac::audio
