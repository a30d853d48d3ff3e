// What the graphical client needs from the desktop or the browser that it runs in.
#pragma once

#include "client/core/transport.hpp"
#include "client/gfx/ui.hpp"
#include "client/gfx/window.hpp"

namespace almanac::gfx {

// What it returns must outlive the App.
class Platform {
 public:
  virtual ~Platform() = default;

  virtual Window& window() = 0;
  virtual const art::Atlas& atlas() const = 0;
  virtual const Typeface& typeface() const = 0;
  virtual client::Transport& transport() = 0;
  virtual client::Profile& profile() = 0;

  // Its own part of the interface, and of the help page. The prompt is the platform's to show.
  virtual void draw_panels(const Ui& ui) = 0;
  virtual void draw_help(const Ui& ui) = 0;

  // The sky to show in place of the present one.
  virtual std::optional<sky::Sky> preview() const { return std::nullopt; }
};

}  // namespace almanac::gfx
