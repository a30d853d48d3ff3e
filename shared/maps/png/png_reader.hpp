// Decodes a PNG file a row at a time, so that no second copy of a picture is ever in memory.
// Values are as they were stored: no gamma or colour profile is applied. Any thread may use it.
#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <span>
#include <string_view>

#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/zones/picture.hpp"

namespace almanac::maps {

// Such as "PNG" or "JPEG", from a file's first bytes; empty if they start no known kind of picture.
std::string_view picture_format(std::string_view start);

enum class Samples {
  kAsSaved,  // grey or RGB, then alpha if there is any, each of 8 bits or of 16 (high byte first)
  kRgba8,
};

struct PngShape {
  int width = 0;
  int height = 0;
  int channels = 0;
  int bytes_per_channel = 0;
};

// An interlaced picture comes in seven passes, each with some of the pixels of some of the rows.
struct PngRow {
  int row = 0;
  int first_column = 0;
  int column_step = 1;
  std::span<const std::uint8_t> bytes;
};

// The stream must be able to seek. A refusal, which may be take_row()'s, is a sentence that lacks
// its subject, such as "is cut short; ...".
Result<void> read_png(std::istream& file, Samples samples,
                      const std::function<Result<void>(const PngShape&, const PngRow&)>& take_row);

// Grows the raster as far as that row, so a file takes memory only for the rows that it really has.
std::span<std::uint16_t> row_to_fill(sky::Raster& raster, const PngShape& shape, int row);

}  // namespace almanac::maps
