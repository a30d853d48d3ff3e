#include "client/desktop/display.hpp"

#include <SDL.h>
#include <X11/Xlib.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

namespace almanac::desktop {
namespace {

constexpr double kDefaultDpi = 96;
constexpr double kMillimetresPerInch = 25.4;

double number_in(const char* text) { return text == nullptr ? 0 : std::strtod(text, nullptr); }

double desktop_dpi() {
  Display* display = XOpenDisplay(nullptr);
  if (display == nullptr) return kDefaultDpi;
  const int screen = XDefaultScreen(display);
  const double chosen = number_in(XGetDefault(display, "Xft", "dpi"));
  const double own = XDisplayWidth(display, screen) * kMillimetresPerInch /
                     std::max(1, XDisplayWidthMM(display, screen));
  XCloseDisplay(display);
  return chosen > 0 ? chosen : own;
}

// SDL reports only the screen's physical density, and not the scale that the user has chosen.
double x11_desktop_scale() {
  const double asked = number_in(std::getenv("GDK_SCALE"));
  return std::clamp(std::floor(4 * (asked > 0 ? asked : desktop_dpi() / kDefaultDpi) + 0.2) / 4,
                    1.0, 4.0);
}

void start_video() {
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  const auto is_set = [](const char* name) {
    return SDL_getenv(name) != nullptr && *SDL_getenv(name) != '\0';
  };
  // With no display, SDL would silently fall back to an offscreen driver.
  if (!is_set("SDL_VIDEODRIVER")) {
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY"))
      throw std::runtime_error("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set");
    SDL_SetHint(SDL_HINT_VIDEODRIVER, !is_set("WAYLAND_DISPLAY") ? "x11"
                                      : is_set("DISPLAY")        ? "x11,wayland"
                                                                 : "wayland");
  }
  if (SDL_Init(SDL_INIT_VIDEO) != 0)
    throw std::runtime_error(fmt::format("the display cannot be opened ({})", SDL_GetError()));
}

}  // namespace

gfx::Window open_window(gfx::WindowOptions options) {
  try {
    start_video();
    if (std::string_view(SDL_GetCurrentVideoDriver()) == "x11")
      options.desktop_scale = x11_desktop_scale();
    return gfx::Window(options);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}. The terminal client, almanac, needs no graphics", error.what()));
  }
}

}  // namespace almanac::desktop
