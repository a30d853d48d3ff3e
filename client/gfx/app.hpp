// almanac-gfx: one player's game in a window.
#pragma once

#include "client/gfx/controls.hpp"
#include "client/gfx/hud.hpp"
#include "client/gfx/operator_panel.hpp"
#include "client/gfx/sound.hpp"
#include "client/gfx/window.hpp"
#include "client/net/connection.hpp"

namespace almanac::gfx {

struct Options {
  std::string server;
  client::Identity identity;
  std::string admin;
  std::string admin_token;  // empty for a player who is no operator
  WindowOptions window;
  Choices choices;
  bool has_sound = false;  // whether to look for an audio device
};

class App {
 public:
  // Returns once the player has joined. Throws, with a message for the user, if joining fails.
  explicit App(const Options& options);

  // Runs until the player quits. Throws if the server removes the player from the game.
  void run();

  // One iteration of run(), `seconds` of real time after the last. False once the player has quit.
  bool frame(double seconds);

  // Applies the updates that have arrived, and sends what the game has to say.
  void poll();

  // Polls, advances animations by `seconds`, and draws.
  void draw(double seconds);
  art::Image capture(double seconds);

  // A screenshot, taken once the zones and the forecast have arrived and every fade is over.
  art::Image settled();

  client::ClientGame& game() { return game_; }
  bool is_previewing() const { return operator_ && operator_->preview(); }
  Choices& choices() { return choices_; }
  const scene::Renderer& renderer() const { return renderer_; }

 private:
  bool take_events();

  Window window_;
  scene::Renderer renderer_;
  Fonts fonts_;
  Hud hud_;
  Controls controls_;
  Choices choices_;
  client::Connection connection_;
  client::ClientGame game_;
  std::optional<OperatorPanel> operator_;
  std::optional<Sound> sound_;

  double zoom_;  // eases toward choices_.zoom
  double unit_ = 0;
  double fast_fade_left_ = 0;  // seconds
  std::optional<terrain::TilePos> pointed_at_;
};

}  // namespace almanac::gfx
