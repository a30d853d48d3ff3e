// Opens the window on an X11 or a Wayland desktop.
#pragma once

#include "client/gfx/window.hpp"

namespace almanac::desktop {

// Throws, with a message for the user, if there is no display or no OpenGL 3.3.
gfx::Window open_window(gfx::WindowOptions options);

}  // namespace almanac::desktop
