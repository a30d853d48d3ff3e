// The game's sound: a mixer, which the audio device plays. Where there is no device, it does
// nothing. The UI thread owns it, and must destroy it before the Window, which shuts SDL down.
#pragma once

#include <atomic>

#include "client/audio/mixer.hpp"
#include "client/audio/storm.hpp"
#include "client/core/client_game.hpp"

namespace almanac::gfx {

class Sound {
 public:
  Sound() = default;
  Sound(const Sound&) = delete;
  Sound& operator=(const Sound&) = delete;
  ~Sound();

  // Looks for the device, unless it has one. Another thread may call this.
  void open(std::uint16_t frames_per_buffer);

  // `volume` runs from 0 to 100, and `seconds` is the real time since the last call. It follows the
  // present sky, and never an operator's preview.
  void update(const client::ClientGame& game, int volume, double seconds);

 private:
  audio::Mixer mixer_;
  audio::Storm storm_;
  std::atomic<std::uint32_t> device_ = 0;
};

}  // namespace almanac::gfx
