// The window, its OpenGL context and the Dear ImGui context. All belong to the creating thread.
#pragma once

#include <SDL_events.h>

#include <optional>
#include <vector>

#include "client/art/colour.hpp"

namespace almanac::gfx {

struct WindowOptions {
  std::optional<art::Vec> size;  // in pixels
  std::optional<double> scale;   // in place of the display's
  bool is_shown = true;
};

class Window {
 public:
  // Throws, with a message for the user, if there is no display or no OpenGL 3.3.
  explicit Window(const WindowOptions& options);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // In pixels.
  art::Vec size() const;

  // Pixels per UI unit, on the display that the window is on now.
  double scale() const;

  // Pixels per point, the unit of mouse positions and of Dear ImGui.
  double density() const;

  bool is_minimised() const;
  void toggle_full_screen();

  // Returns pending events, after passing them to Dear ImGui.
  std::vector<SDL_Event> poll();

  void begin_interface();
  void draw_interface();
  void show();

 private:
  const std::optional<double> fixed_scale_;
  double desktop_scale_ = 1;
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
};

}  // namespace almanac::gfx
