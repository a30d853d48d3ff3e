#include "client/gfx/desktop_scale.hpp"

#include <X11/Xlib.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace almanac::gfx {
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

}  // namespace

double x11_desktop_scale() {
  const double asked = number_in(std::getenv("GDK_SCALE"));
  return std::clamp(std::floor(4 * (asked > 0 ? asked : desktop_dpi() / kDefaultDpi) + 0.2) / 4,
                    1.0, 4.0);
}

}  // namespace almanac::gfx
