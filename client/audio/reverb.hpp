// The echo of open woodland, without which pure tones sound like a machine. It is four delay lines
// that feed one another. The audio thread owns it.
#pragma once

#include "client/audio/signal.hpp"

namespace almanac::audio {

class Reverb {
 public:
  // Returns only the echo.
  Stereo next(Stereo in);

 private:
  static constexpr std::size_t kLongestDelay = 4'096;  // samples

  struct Line {
    std::array<double, kLongestDelay> samples{};
    double dulled = 0;
  };

  std::array<Line, 4> lines_;
  std::size_t now_ = 0;
};

}  // namespace almanac::audio
