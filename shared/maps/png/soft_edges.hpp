// Gives the pixels on the soft edges of a painted picture to the zones beside them.
//
// The nearest colour would not do, since halfway from red to blue is a purple that a third zone may
// have. So a pixel must be a mix of the zones around it, and goes to the one with the largest
// share.
#pragma once

#include <deque>
#include <optional>
#include <span>

#include "shared/maps/png/blend.hpp"
#include "shared/sky/zones/picture.hpp"

namespace almanac::maps {

// A value in the raster is kBare, a place in the list of colours counted from 1, or a soft_value().
inline constexpr std::uint16_t kBare = 0;
inline constexpr std::uint16_t kMostColours = 0x3fff;
inline constexpr std::uint16_t kSoftBit = 0x8000;

constexpr bool is_soft(std::uint16_t value) { return value >= kSoftBit; }

// For a colour that no zone has. It is a hash, so that neighbours can be compared in the raster.
constexpr std::uint16_t soft_value(sky::Rgb colour) {
  return static_cast<std::uint16_t>(kSoftBit |
                                    (colour.red * 1'021U + colour.green * 7'919U + colour.blue));
}

struct SoftPixel {
  std::uint16_t column = 0;
  std::uint16_t row = 0;
  Rgba paint;
};

// A vector would need twice the memory as it grew.
using SoftPixels = std::deque<SoftPixel>;

// Replaces every soft value, or else returns a pixel that is on no soft edge and leaves the raster
// useless. A picture with no soft pixel stays exactly as it was painted.
std::optional<SoftPixel> harden_edges(sky::Raster& raster, const SoftPixels& soft,
                                      std::span<const sky::Rgb> colours);

}  // namespace almanac::maps
