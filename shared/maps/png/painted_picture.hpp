// Reads a PNG file in which each zone is painted in its own colour. Any thread may use it.
#pragma once

#include <istream>
#include <span>

#include "shared/sky/zones/picture.hpp"

namespace almanac::maps {

// A pixel that is more than half transparent is bare, and one on a soft edge goes to a zone beside
// it. Refuses any other colour. A refusal lacks its subject, as those of read_png() do.
// There are at most kMostColours colours, each given once.
Result<sky::Raster> read_painted_picture(std::istream& png, std::span<const sky::Rgb> colours);

}  // namespace almanac::maps
