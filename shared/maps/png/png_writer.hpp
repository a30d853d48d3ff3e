// Makes the bytes of PNG files. Any thread may use it.
#pragma once

#include <span>
#include <string>

#include "shared/sky/zones/picture.hpp"

namespace almanac::maps {

// The pixels are row by row from the top left.
std::string encode_png(int width, int height, std::span<const sky::Rgb> pixels);

// A grey picture in 8 or 16 bits, or a painted one in RGBA, with its bare pixels transparent.
std::string encode_png(const sky::Raster& raster);

}  // namespace almanac::maps
