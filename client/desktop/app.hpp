// almanac-gfx: the graphical client on a desktop, over gRPC.
#pragma once

#include <thread>

#include "client/desktop/operator_panel.hpp"
#include "client/desktop/pango_typeface.hpp"
#include "client/gfx/app.hpp"
#include "client/net/connection.hpp"

namespace almanac::desktop {

struct Options {
  std::string server;
  client::Identity identity;
  std::string admin;
  std::string admin_token;  // empty for a player who is no operator
  gfx::WindowOptions window;
  gfx::Choices choices;
  bool has_sound = false;  // whether to look for an audio device
};

class Desktop : public gfx::Platform {
 public:
  explicit Desktop(const Options& options);

  gfx::Window& window() override { return window_; }
  const art::Atlas& atlas() const override { return atlas_; }
  const gfx::Typeface& typeface() const override { return typeface_; }
  client::Transport& transport() override { return connection_; }
  client::Profile& profile() override;
  void draw_panels(const gfx::Ui& ui) override;
  void draw_help(const gfx::Ui& ui) override;
  std::optional<sky::Sky> preview() const override;

 private:
  gfx::Window window_;
  art::Atlas atlas_;
  PangoTypeface typeface_;
  client::Connection connection_;
  std::optional<OperatorPanel> operator_;
};

// The Desktop is a base so that it is made before the game, and outlives it.
class App : public Desktop, public gfx::App {
 public:
  // Returns once the player has joined. Throws, with a message for the user, if joining fails.
  explicit App(const Options& options);

  // Runs until the player quits. Throws if the server removes the player from the game.
  void run();

  art::Image capture(double seconds);

  // A screenshot, taken once the zones and the forecast have arrived and every fade is over.
  art::Image settled();

 private:
  void check_ending();

  std::jthread speaker_finder_;
};

}  // namespace almanac::desktop
