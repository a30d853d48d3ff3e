// Reads a PNG file of heights, warmth or rain. Any thread may use it.
#pragma once

#include <istream>

#include "shared/sky/zones/picture.hpp"

namespace almanac::maps {

// The same greys give the same raster however they were saved. A wholly transparent pixel is black.
// Refuses a picture in colour. A refusal lacks its subject, as those of read_png() do.
Result<sky::Raster> read_grey_picture(std::istream& png);

}  // namespace almanac::maps
