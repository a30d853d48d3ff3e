// Mixes every voice into stereo samples. One thread calls set() and add(), and the audio thread
// calls render(), which never allocates, locks or waits. Whatever the input, every level moves
// smoothly and no sample exceeds kCeiling. The same calls always give the same samples.
#pragma once

#include <memory>
#include <span>

#include "client/audio/levels.hpp"

namespace almanac::audio {

inline constexpr double kCeiling = 0.95;

class Mixer {
 public:
  Mixer();
  ~Mixer();

  // A figure that is out of range is brought into it.
  void set(const Levels& levels);

  // If the audio thread has stalled and its queue is full, the clap is left out.
  void add(const Thunderclap& clap);

  // Left and right samples alternate, at kSampleRate pairs a second.
  void render(std::span<float> samples) noexcept;

 private:
  struct Inbox;
  class Voices;

  std::unique_ptr<Inbox> inbox_;
  std::unique_ptr<Voices> voices_;
};

}  // namespace almanac::audio
