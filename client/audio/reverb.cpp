#include "client/audio/reverb.hpp"

namespace almanac::audio {

Stereo Reverb::next(Stereo in) {
  // The delays are prime, so that their echoes seldom coincide.
  constexpr std::array<std::size_t, 4> kDelays{1'759, 2'341, 3'001, 3'877};
  constexpr double kFeedback = 0.68;
  double sum = 0;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    Line& line = lines_[i];
    line.dulled += 0.45 * (line.samples[(now_ - kDelays[i]) % kLongestDelay] - line.dulled);
    sum += line.dulled;
  }
  // Taking half of the sum from each is a Householder reflection. It keeps the energy as it is, so
  // any feedback below 1 dies away.
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    lines_[i].samples[now_ % kLongestDelay] =
        (i < 2 ? in.left : in.right) + kFeedback * (lines_[i].dulled - sum / 2) + kDenormalGuard;
  }
  ++now_;
  return {lines_[0].dulled - lines_[3].dulled, lines_[1].dulled - lines_[2].dulled};
}

}  // namespace almanac::audio
