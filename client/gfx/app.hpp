// almanac-gfx: one player's game in a window.
#pragma once

#include "client/gfx/controls.hpp"
#include "client/gfx/hud.hpp"
#include "client/gfx/operator_panel.hpp"
#include "client/gfx/window.hpp"

namespace almanac::gfx {

struct Options {
  std::string server;
  std::string name;
  std::string admin;
  std::string admin_token;  // empty for a player who is no operator
  WindowOptions window;
  Choices choices;
};

class App {
 public:
  // Returns once the player is in the game. Throws, in plain words, if they cannot be.
  explicit App(const Options& options);

  // Until the player quits. Throws if they are put out of the game.
  void run();

  // Takes in what has arrived, and draws the picture that many real seconds on.
  void draw(double seconds);
  art::Image capture(double seconds);

  // The picture once the zones and the forecast have arrived and every fade is over.
  art::Image settled();

  client::Game& game() { return game_; }
  Choices& choices() { return choices_; }
  const scene::Scene& scene() const { return scene_; }

 private:
  void poll();
  bool take_events();

  Window window_;
  scene::Scene scene_;
  Fonts fonts_;
  Hud hud_;
  Controls controls_;
  Choices choices_;
  client::Game game_;
  std::optional<OperatorPanel> operator_;

  double zoom_;  // on its way to the chosen one
  double unit_ = 0;
  double haste_left_ = 0;  // seconds
  std::optional<terrain::TilePos> pointed_at_;
};

}  // namespace almanac::gfx
