// The game's sound: it tells the mixer what the player hears, once a frame. The UI thread owns it.
#pragma once

#include "client/audio/storm.hpp"
#include "client/gfx/speaker.hpp"
#include "client/gfx/tile_width.hpp"

namespace almanac::gfx {

class Sound {
 public:
  explicit Sound(const std::string& server) : tile_width_(server) {}

  // `volume` runs from 0 to 100, and `seconds` is the real time since the last call.
  void update(const sky::Sky& sky, const client::Surroundings& around, int volume, double seconds);

 private:
  audio::Mixer mixer_;
  Speaker speaker_{mixer_};
  audio::Storm storm_;
  TileWidth tile_width_;
  bool is_stormy_ = false;
};

}  // namespace almanac::gfx
