#include "tests/gfx/support/recording.hpp"

#include <algorithm>
#include <cmath>

namespace almanac::test {
namespace {

std::size_t samples_in(double seconds) {
  return 2 * static_cast<std::size_t>(seconds * audio::kSampleRate);
}

Recording steps_of(const Recording& recording) {
  Recording steps{std::vector<float>(recording.samples.size() - 2)};
  const float* from = recording.samples.data();
  float* to = steps.samples.data();
  for (std::size_t i = 0, count = steps.samples.size(); i < count; ++i)
    to[i] = from[i + 2] - from[i];
  return steps;
}

double power_in_ear(const Recording& recording, std::size_t ear) {
  const float* samples = recording.samples.data();
  const std::size_t count = recording.samples.size();
  double sum = 0;
  for (std::size_t i = ear; i < count; i += 2) sum += samples[i] * samples[i];
  return 2 * sum / static_cast<double>(count);
}

}  // namespace

// A sample that is not a number makes the peak infinite, so that no check of it can pass.
double Recording::peak() const {
  double most = 0;
  for (const float sample : samples) {
    if (std::isnan(sample)) return HUGE_VAL;
    if (sample > most || -sample > most) most = std::abs(sample);
  }
  return most;
}

double Recording::loudness() const {
  return std::sqrt((power_in_ear(*this, 0) + power_in_ear(*this, 1)) / 2);
}

double Recording::treble() const { return steps_of(*this).loudness(); }
double Recording::largest_step() const { return steps_of(*this).peak(); }

double Recording::balance() const {
  return std::sqrt(power_in_ear(*this, 1) / power_in_ear(*this, 0));
}

double Recording::silent_seconds() const {
  const auto heard =
      std::ranges::find_if(samples, [](float sample) { return std::abs(sample) > 0x1p-16; });
  return static_cast<double>(heard - samples.begin()) / 2 / audio::kSampleRate;
}

Recording Recording::first(double seconds) const {
  return {{samples.data(), samples.data() + std::min(samples_in(seconds), samples.size())}};
}

Recording render(audio::Mixer& mixer, double seconds) {
  constexpr std::size_t kBuffer = 2'048;
  Recording recording{std::vector<float>(samples_in(seconds))};
  for (std::size_t at = 0; at < recording.samples.size(); at += kBuffer)
    mixer.render({&recording.samples[at], std::min(kBuffer, recording.samples.size() - at)});
  return recording;
}

}  // namespace almanac::test
