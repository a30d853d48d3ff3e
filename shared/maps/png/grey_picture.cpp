#include "shared/maps/png/grey_picture.hpp"

#include <algorithm>

#include "shared/maps/png/png_reader.hpp"

namespace almanac::maps {
namespace {

// 16 bits hold an 8-bit value as this many times that value.
constexpr int kDeepening = 257;

// How far apart the channels of a grey may be, out of 255. A colour profile or a lossy format in a
// picture's past leaves such a tint.
constexpr int kMostTint = 8;

template <int kBytes>
Result<void> take_greys(const PngShape& shape, const PngRow& row, std::span<std::uint16_t> values) {
  constexpr int kUnit = kBytes == 1 ? 1 : kDeepening;
  const int channels = shape.channels;
  const std::size_t pixel_bytes = static_cast<std::size_t>(channels) * kBytes;
  auto column = static_cast<std::size_t>(row.first_column);
  for (std::size_t at = 0; at < row.bytes.size(); at += pixel_bytes) {
    const auto sample = [&](int channel) -> int {
      const std::size_t first = at + static_cast<std::size_t>(channel) * kBytes;
      return kBytes == 1 ? row.bytes[first] : row.bytes[first] * 256 + row.bytes[first + 1];
    };
    int grey = sample(0);
    if (channels % 2 == 0 && sample(channels - 1) == 0) {
      grey = 0;
    } else if (channels >= 3) {
      const auto [least, most] = std::minmax({grey, sample(1), sample(2)});
      if (most - least > kMostTint * kUnit)
        return refuse(Reason::kBadArgument,
                      "is in colour (#{:02x}{:02x}{:02x} at pixel {},{}), but must be grey, with "
                      "black for the least and white for the most; export it as greyscale values, "
                      "not as a tinted or shaded map",
                      grey / kUnit, sample(1) / kUnit, sample(2) / kUnit, column, row.row);
      grey = (grey + sample(1) + sample(2) + 1) / 3;
    }
    values[column] = static_cast<std::uint16_t>(grey);
    column += static_cast<std::size_t>(row.column_step);
  }
  return {};
}

}  // namespace

Result<sky::Raster> read_grey_picture(std::istream& png) {
  sky::Raster raster;
  const auto read = read_png(png, Samples::kAsSaved, [&](const PngShape& shape, const PngRow& row) {
    const bool is_deep = shape.bytes_per_channel == 2;
    raster.white = is_deep ? UINT16_MAX : UINT8_MAX;
    const auto values = row_to_fill(raster, shape, row.row);
    return is_deep ? take_greys<2>(shape, row, values) : take_greys<1>(shape, row, values);
  });
  if (!read) return pass_on(read);
  if (raster.white == UINT16_MAX &&
      std::ranges::all_of(raster.values, [](int value) { return value % kDeepening == 0; })) {
    raster.white = UINT8_MAX;
    for (std::uint16_t& value : raster.values) value /= kDeepening;
  }
  return raster;
}

}  // namespace almanac::maps
