// The window, its OpenGL context and the Dear ImGui context. All belong to the creating thread.
#pragma once

#include <SDL_events.h>

#include <optional>
#include <vector>

#include "client/gfx/gestures.hpp"

namespace almanac::gfx {

struct WindowOptions {
  std::optional<art::Vec> size;  // in pixels
  std::optional<double> scale;   // in place of the display's
  bool is_shown = true;
  double desktop_scale = 1;  // a scale that the user has chosen, and that SDL does not know
  bool is_touched = false;   // whether to expect fingers, until a mouse or a finger says otherwise
};

class Window {
 public:
  // The platform has started SDL's video, and this shuts SDL down. Throws, with a message for the
  // user, if there is no OpenGL 3.3 or WebGL 2.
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

  // Whether the player last used a finger, and not a mouse.
  bool is_touched() const { return is_touched_; }
  Gestures& gestures() { return gestures_; }

  // Returns pending events, after passing them to Dear ImGui.
  std::vector<SDL_Event> poll();

  void begin_interface(double seconds);
  void draw_interface();
  void show();

 private:
  const std::optional<double> fixed_scale_;
  const double desktop_scale_;
  bool is_touched_;
  Gestures gestures_;
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
};

}  // namespace almanac::gfx
