// Pixels in memory.
#pragma once

#include <vector>

#include "client/art/colour.hpp"

namespace almanac::art {

// In a sprite, the colours are premultiplied by the alpha.
struct Pixel {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;

  bool operator==(const Pixel&) const = default;
};

constexpr Pixel to_pixel(Colour colour) {
  return {to_byte(colour.red), to_byte(colour.green), to_byte(colour.blue), to_byte(colour.alpha)};
}

// Pixels are stored row by row, from the top.
struct Image {
  Image() = default;
  Image(int across, int down) { resize(across, down); }

  void resize(int across, int down) {
    width = across;
    height = down;
    pixels.resize(static_cast<std::size_t>(across) * static_cast<std::size_t>(down));
  }
  Pixel& at(int x, int y) { return pixels[index(x, y)]; }
  const Pixel& at(int x, int y) const { return pixels[index(x, y)]; }
  bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }

  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;

 private:
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(x);
  }
};

}  // namespace almanac::art
