// What the terminal on standard output can show.
#pragma once

#include <string>

#include "shared/base/types/rgb.hpp"

namespace almanac::ctl {

struct StripStyle {
  bool colour = false;
  bool unicode = false;
};

// How many columns a drawing should have. 0 if the output is not a terminal.
int strip_width();

StripStyle strip_style();

// A character on a background of that colour.
std::string painted(char glyph, sky::Rgb colour, StripStyle style);

}  // namespace almanac::ctl
