// The dawn chorus: a few birds, each with its own place and kind of song. The audio thread owns it.
#pragma once

#include "client/audio/signal.hpp"

namespace almanac::audio {

class Birds {
 public:
  Stereo next(const Levels& levels);

 private:
  struct Bird {
    double age = 0;  // of the note, in seconds, and below 0 in the rest before it
    double length = 0;
    double hz = 0;
    int notes_left = 0;
    Oscillator voice;
    Oscillator trill;
  };

  static constexpr std::size_t kBirds = 5;

  void begin_note(std::size_t index);

  Random random_{4};
  std::array<Bird, kBirds> birds_;
};

}  // namespace almanac::audio
