// The keyboard, and the mouse on the land.
#pragma once

#include <SDL_events.h>

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

class Controls {
 public:
  void handle(const SDL_Event& event, client::Game& game, Choices& choices);

  // Walks on while a key is held.
  void keep_walking(client::Game& game, client::Steady::time_point now) const;

  // Clicks and the tooltip. Gives the tile that the mouse is on, unless it is on the interface.
  static std::optional<terrain::TilePos> point(const Ui& ui);

 private:
  void press_key(const SDL_Keysym& key, client::Game& game, Choices& choices);

  std::vector<terrain::Direction> held_;  // the latest last
};

}  // namespace almanac::gfx
