// One player's game in a window, on any platform. It belongs to the thread that made the window.
#pragma once

#include "client/gfx/controls.hpp"
#include "client/gfx/hud.hpp"
#include "client/gfx/platform.hpp"
#include "client/gfx/sound.hpp"

namespace almanac::gfx {

class App {
 public:
  // It joins as it is polled. Draw nothing until the game has joined once.
  App(Platform& platform, const client::Identity& identity, Choices choices);

  // Takes input, draws and plays, `seconds` of real time after the last frame. False once the
  // player has quit.
  bool frame(double seconds);

  // Applies the keys and clicks that have come. False once the player has quit.
  bool take_events();

  // Applies the updates that have arrived, and sends what the game has to say.
  void poll();

  // Polls, advances animations by `seconds`, and draws.
  void draw(double seconds);

  client::ClientGame& game() { return game_; }
  Choices& choices() { return choices_; }
  Sound& sound() { return sound_; }
  const scene::Renderer& renderer() const { return renderer_; }

 private:
  void draw_interface(const sky::Sky& sky, bool is_preview, double seconds);

  Platform& platform_;
  Window& window_;
  scene::Renderer renderer_;
  Fonts fonts_;
  Hud hud_;
  Controls controls_;
  Choices choices_;
  client::ClientGame game_;
  Sound sound_;

  double zoom_;                    // eases toward choices_.zoom
  std::pair<double, bool> style_;  // the unit, and whether it is for fingers
  double fast_fade_left_ = 0;      // seconds
  std::optional<terrain::TilePos> pointed_at_;
};

}  // namespace almanac::gfx
