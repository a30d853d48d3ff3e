// Whether a pixel's colour is one that an image editor could have mixed from some others.
#pragma once

#include <array>
#include <cstdlib>
#include <optional>
#include <span>

#include "shared/base/types/rgb.hpp"

namespace almanac::maps {

struct Rgba {
  sky::Rgb colour;
  std::uint8_t alpha = 0;

  bool operator==(const Rgba&) const = default;
};

inline int levels_between(sky::Rgb one, sky::Rgb other) {
  return std::abs(one.red - other.red) + std::abs(one.green - other.green) +
         std::abs(one.blue - other.blue);
}

// A mix of any number of colours is also a mix of some four of them.
inline constexpr std::size_t kMostIngredients = 4;

// Antialiasing and blurring stay between the colours. Bicubic and Lanczos filters overshoot them.
enum class Filter { kAveraging, kRinging };

// The share of each ingredient, if the pixel is a mix of them in sRGB or in linear light.
using Shares = std::array<float, kMostIngredients>;
std::optional<Shares> unmix(Rgba pixel, std::span<const sky::Rgb> ingredients, Filter filter);

}  // namespace almanac::maps
