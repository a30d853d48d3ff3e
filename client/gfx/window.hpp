// The window, its OpenGL context and Dear ImGui's, all on the thread that makes it.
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
  // Throws, in plain words, if there is no display or no OpenGL 3.3.
  explicit Window(const WindowOptions& options);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // In pixels.
  art::Vec size() const;

  // Pixels to a unit of the interface, on the display that the window is on now.
  double scale() const;

  // Pixels to one of the mouse's and Dear ImGui's units.
  double density() const;

  bool is_minimised() const;
  void toggle_full_screen();

  // Dear ImGui has seen them too.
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
