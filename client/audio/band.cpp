#include "client/audio/band.hpp"

namespace almanac::audio {

Stereo Band::next(const Levels& levels) {
  if (levels.music == 0) return {};
  wait_ -= kSampleSeconds;
  if (wait_ <= 0) {
    if (levels.tune != seed_) {
      seed_ = levels.tune;
      tune_ = compose(seed_);
      step_ = 0;
    }
    play(tune_.steps[step_]);
    step_ = (step_ + 1) % tune_.length;
    wait_ += tune_.step_seconds;
  }
  double flute = 0;
  for (FluteNote& note : flute_) {
    if (note.age < note.length) flute += note.next();
  }
  return panned(panned(0.085 * flute, 0.25) + struck_.next(), levels.music_pan) * levels.music;
}

void Band::play(const Tune::Step& step) {
  constexpr double kSlurSeconds = 0.04;
  pluck(step.string_hz, random_.between(0.045, 0.06), 0.3);
  if (step.bass_hz > 0) pluck(step.bass_hz, 0.07, 0.55);
  if (step.has_drum) {
    struck_.strike({.hz = 82, .gain = 0.11, .attack_seconds = 0.004, .decay_seconds = 0.07});
    struck_.strike({.hz = 187, .gain = 0.05, .attack_seconds = 0.002, .decay_seconds = 0.025});
  }
  if (step.melody_hz == 0) return;
  for (FluteNote& note : flute_) {
    if (note.age < note.length) continue;
    note = {.hz = step.melody_hz, .length = step.melody_steps * tune_.step_seconds + kSlurSeconds};
    return;
  }
}

// A string's higher partials are fainter, and die sooner.
void Band::pluck(double hz, double gain, double decay_seconds) {
  for (int partial = 1; partial <= 4; ++partial) {
    struck_.strike({.hz = hz * partial,
                    .gain = gain / (partial * std::sqrt(partial)),
                    .attack_seconds = 0.004,
                    .decay_seconds = decay_seconds / partial,
                    .pan = -0.35});
  }
}

double Band::FluteNote::next() {
  age += kSampleSeconds;
  const double sine = wave.next(hz * (1 + 0.005 * ramp(0.15, 0.5, age) * vibrato.next(5.2)));
  // Chebyshev polynomials of a sine are its second and third harmonics.
  const double tone = sine + 0.22 * (2 * sine * sine - 1) + 0.1 * sine * (4 * sine * sine - 3);
  return tone * ramp(0, 0.04, age) * ramp(length, length - 0.09, age);
}

}  // namespace almanac::audio
