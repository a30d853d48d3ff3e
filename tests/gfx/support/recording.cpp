#include "tests/gfx/support/recording.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "tests/support/scratch.hpp"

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

void write_wav(const Recording& recording, const std::string& path) {
  constexpr Uint16 kFloatFormat = 3;
  constexpr Uint16 kFrameBytes = 2 * sizeof(float);
  const auto bytes = static_cast<Uint32>(recording.samples.size() * sizeof(float));
  SDL_RWops* file = SDL_RWFromFile(path.c_str(), "wb");
  if (file == nullptr) throw std::runtime_error(SDL_GetError());
  SDL_RWwrite(file, "RIFF", 4, 1);
  SDL_WriteLE32(file, 36 + bytes);
  SDL_RWwrite(file, "WAVEfmt ", 8, 1);
  SDL_WriteLE32(file, 16);
  SDL_WriteLE16(file, kFloatFormat);
  SDL_WriteLE16(file, 2);
  SDL_WriteLE32(file, audio::kSampleRate);
  SDL_WriteLE32(file, audio::kSampleRate * kFrameBytes);
  SDL_WriteLE16(file, kFrameBytes);
  SDL_WriteLE16(file, 32);
  SDL_RWwrite(file, "data", 4, 1);
  SDL_WriteLE32(file, bytes);
  SDL_RWwrite(file, recording.samples.data(), bytes, 1);
  SDL_RWclose(file);
}

Recording read_wav(const std::string& path) {
  SDL_AudioSpec format{};
  Uint8* data = nullptr;
  Uint32 bytes = 0;
  if (SDL_LoadWAV(path.c_str(), &format, &data, &bytes) == nullptr)
    throw std::runtime_error(SDL_GetError());
  Recording recording{std::vector<float>(bytes / sizeof(float))};
  std::memcpy(recording.samples.data(), data, bytes);
  SDL_FreeWAV(data);
  return recording;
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

Recording record(audio::Mixer& mixer, double seconds) {
  const Scratch files;
  write_wav(render(mixer, seconds), files.path("sound.wav"));
  return read_wav(files.path("sound.wav"));
}

}  // namespace almanac::test
