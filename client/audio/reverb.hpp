// The echo of open woodland, without which pure tones sound like a machine. It is four delay lines
// that feed one another. The audio thread owns it.
#pragma once

#include "client/audio/signal.hpp"

namespace almanac::audio {

class Reverb {
 public:
  // Returns only the echo.
  Stereo next(Stereo in) {
    // The delays are prime, so that their echoes seldom coincide.
    constexpr std::array<std::size_t, 4> kDelays{1'759, 2'341, 3'001, 3'877};
    constexpr double kFeedback = 0.68;
    double sum = 0;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      Line& line = lines_[i];
      line.dulled += 0.45 * (line.samples[(now_ - kDelays[i]) % kLongestDelay] - line.dulled);
      sum += line.dulled;
    }
    // Taking half of the sum from each is a Householder reflection. It keeps the energy as it is,
    // so any feedback below 1 dies away.
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      lines_[i].samples[now_ % kLongestDelay] =
          (i < 2 ? in.left : in.right) + kFeedback * (lines_[i].dulled - sum / 2) + kDenormalGuard;
    }
    ++now_;
    return {lines_[0].dulled - lines_[3].dulled, lines_[1].dulled - lines_[2].dulled};
  }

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
