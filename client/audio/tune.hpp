// A folk tune of sixteen bars, in the form AABA. A seed always gives the same tune. Composing one
// does not allocate, so the audio thread may do it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace almanac::audio {

struct Tune {
  // An eighth note's worth of each part.
  struct Step {
    double melody_hz = 0;  // 0 if no note begins here
    int melody_steps = 0;
    double string_hz = 0;
    double bass_hz = 0;
    bool has_drum = false;
  };

  static constexpr std::size_t kMaxSteps = 128;

  double step_seconds = 0;
  std::size_t length = 0;
  std::array<Step, kMaxSteps> steps;
};

Tune compose(std::uint32_t seed);

}  // namespace almanac::audio
