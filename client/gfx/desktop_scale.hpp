// The scale factor of an X11 desktop. SDL reports only the screen's physical density, and not the
// scale that the user has chosen.
#pragma once

namespace almanac::gfx {

// Taken from GDK_SCALE, else Xft.dpi, else the X server's DPI. A multiple of 0.25, from 1 to 4.
double x11_desktop_scale();

}  // namespace almanac::gfx
