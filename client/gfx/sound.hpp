// The game's sound: it tells the mixer what the player hears, once a frame. The UI thread owns it.
#pragma once

#include "client/audio/storm.hpp"
#include "client/core/client_game.hpp"
#include "client/gfx/speaker.hpp"

namespace almanac::gfx {

class Sound {
 public:
  // `volume` runs from 0 to 100, and `seconds` is the real time since the last call. It follows the
  // present sky, and never an operator's preview.
  void update(const client::ClientGame& game, int volume, double seconds);

 private:
  audio::Mixer mixer_;
  Speaker speaker_{mixer_};
  audio::Storm storm_;
};

}  // namespace almanac::gfx
