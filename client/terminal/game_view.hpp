// The game's main screen: the map, the player's needs and pack, the forecast, a hint and messages.
#pragma once

#include "client/core/hints.hpp"
#include "client/terminal/map_view.hpp"

namespace almanac::terminal {

// One frame's worth of everything that is shown.
struct ViewModel {
  const client::Surroundings& around;
  const client::WatchedWorld& watched;
  const std::deque<client::Message>& messages;
  const Atmosphere& air;
  const Preferences& preferences;
  client::Steady::time_point now;

  const sky::Sky& sky() const { return watched.sky ? *watched.sky : around.frame.sky; }
};

// Draws every row but the bottom one.
void draw_game_view(Canvas& canvas, const ViewModel& model, const client::Hint& hint);

}  // namespace almanac::terminal
