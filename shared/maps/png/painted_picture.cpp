#include "shared/maps/png/painted_picture.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <unordered_map>

#include "shared/maps/png/png_reader.hpp"
#include "shared/maps/png/soft_edges.hpp"

namespace almanac::maps {
namespace {

constexpr std::uint8_t kHalfOpaque = 128;

// This bounds the memory that a photograph takes before it is refused.
constexpr std::size_t kMostSoftPixels = std::size_t{1} << 24U;

std::uint32_t key_of(sky::Rgb colour) {
  return std::bit_cast<std::uint32_t>(Rgba{colour, UINT8_MAX});
}

// Sorts the pixels of a file into those of a zone, bare ones and soft ones.
class PixelSorter {
 public:
  explicit PixelSorter(std::span<const sky::Rgb> colours) {
    for (const sky::Rgb colour : colours)
      zones_.emplace(key_of(colour), static_cast<std::uint16_t>(zones_.size() + 1));
  }

  void take(const PngShape& shape, const PngRow& row) {
    const auto values = row_to_fill(raster, shape, row.row);
    Rgba last;
    std::uint16_t value = kBare;
    auto column = static_cast<std::size_t>(row.first_column);
    for (std::size_t at = 0; at < row.bytes.size(); at += sizeof(Rgba)) {
      if (std::memcmp(&last, &row.bytes[at], sizeof(Rgba)) != 0) {
        last = {{row.bytes[at], row.bytes[at + 1], row.bytes[at + 2]}, row.bytes[at + 3]};
        value = value_of(last);
      }
      if (is_soft(value))
        soft.push_back(
            {static_cast<std::uint16_t>(column), static_cast<std::uint16_t>(row.row), last});
      values[column] = value;
      column += static_cast<std::size_t>(row.column_step);
    }
  }

  sky::Raster raster;
  SoftPixels soft;
  bool has_faint_paint = false;

 private:
  std::uint16_t value_of(Rgba pixel) {
    has_faint_paint |= pixel.alpha > 0 && pixel.alpha < kHalfOpaque;
    if (pixel.alpha < kHalfOpaque) return kBare;
    const auto zone = zones_.find(key_of(pixel.colour));
    return zone == zones_.end() ? soft_value(pixel.colour) : zone->second;
  }

  std::unordered_map<std::uint32_t, std::uint16_t> zones_;
};

tl::unexpected<Refusal> stray_colour(const SoftPixel& pixel, std::span<const sky::Rgb> colours) {
  const sky::Rgb stray = pixel.paint.colour;
  const auto nearest = std::ranges::min_element(
      colours, {}, [&](sky::Rgb colour) { return levels_between(colour, stray); });
  return refuse(Reason::kBadArgument,
                "has the colour {0} at pixel {1},{2}, which no zone has{3}; repaint it, erase it, "
                "or give a zone colour = \"{0}\"",
                sky::format_rgb(stray), pixel.column, pixel.row,
                nearest == colours.end()
                    ? ""
                    : fmt::format(" (the nearest is {})", sky::format_rgb(*nearest)));
}

// Makes each value a place in the palette, which gets the colours in the order of their first use.
void number_by_first_use(sky::Raster& raster, std::span<const sky::Rgb> colours) {
  std::vector<std::uint16_t> places(colours.size() + 1);
  for (std::uint16_t& value : raster.values) {
    if (value != kBare && places[value] == 0) {
      raster.palette.push_back(colours[value - 1]);
      places[value] = ++raster.white;
    }
    value = places[value];
  }
}

}  // namespace

Result<sky::Raster> read_painted_picture(std::istream& png, std::span<const sky::Rgb> colours) {
  if (colours.size() > kMostColours)
    return refuse(Reason::kOverLimit, "can have at most {} zones", kMostColours);
  PixelSorter sorter(colours);
  const auto read =
      read_png(png, Samples::kRgba8, [&](const PngShape& shape, const PngRow& row) -> Result<void> {
        sorter.take(shape, row);
        if (sorter.soft.size() > kMostSoftPixels) return stray_colour(sorter.soft.back(), colours);
        return {};
      });
  if (!read) return pass_on(read);
  sky::Raster raster = std::move(sorter.raster);
  if (const auto stray = harden_edges(raster, sorter.soft, colours))
    return stray_colour(*stray, colours);
  number_by_first_use(raster, colours);
  if (raster.palette.empty() && sorter.has_faint_paint)
    return refuse(Reason::kBadArgument,
                  "is more than half transparent all over, so it paints no zone; export it with "
                  "the layer's opacity at 100%");
  return raster;
}

}  // namespace almanac::maps
