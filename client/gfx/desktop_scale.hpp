// How much larger than usual an X11 desktop wants things drawn. SDL knows only the screen's
// physical density, which is not what its user has chosen.
#pragma once

namespace almanac::gfx {

// From GDK_SCALE, else Xft.dpi, else the X server's own figure. In quarters, from 1 to 4.
double x11_desktop_scale();

}  // namespace almanac::gfx
