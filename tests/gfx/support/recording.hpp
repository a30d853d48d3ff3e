// Sound that a mixer made, and measurements of it.
#pragma once

#include <vector>

#include "client/audio/mixer.hpp"

namespace almanac::test {

struct Recording {
  std::vector<float> samples;  // left and right alternate

  double peak() const;
  double loudness() const;  // the root of the mean square

  // The same for the steps between samples, in which high sounds count for more.
  double treble() const;
  double brightness() const { return treble() / loudness(); }
  double largest_step() const;

  // The loudness of the right ear, as a multiple of the left's.
  double balance() const;

  // Until the first sample that a 16-bit device would not round to 0.
  double silent_seconds() const;

  Recording first(double seconds) const;
};

// Renders in buffers of a device's size.
Recording render(audio::Mixer& mixer, double seconds);

}  // namespace almanac::test
