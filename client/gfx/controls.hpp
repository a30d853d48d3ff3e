// Keyboard input, and clicks on the land.
#pragma once

#include <SDL_events.h>

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

class Controls {
 public:
  void handle(const SDL_Event& event, client::ClientGame& game, Choices& choices);

  // Walks on while a key is held.
  void keep_walking(client::ClientGame& game, client::Steady::time_point now) const;

  // For when another widget takes the keyboard, and will get the keys' release.
  void release_keys() { held_.clear(); }

  // Handles clicks and draws the tooltip. Returns the tile under the mouse, unless the mouse is
  // over the interface.
  static std::optional<terrain::TilePos> point(const Ui& ui);

 private:
  void press_key(const SDL_Keysym& key, client::ClientGame& game, Choices& choices);

  std::vector<terrain::Direction> held_;  // the most recently pressed is last
  std::optional<char> last_letter_;       // of the last key pressed, for text that is not Latin
};

}  // namespace almanac::gfx
