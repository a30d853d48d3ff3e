// Shelf packing: finds room in a texture for one rectangle after another, row by row.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

namespace almanac::art {

class Shelves {
 public:
  struct Spot {
    int x = 0;
    int y = 0;
  };

  Shelves(int width, int height) : width_(width), height_(height) {}

  // The rectangle's top left corner, or nothing if there is no room for it.
  std::optional<Spot> place(int width, int height) {
    if (next_.x + width > width_) next_ = {0, next_.y + std::exchange(tallest_, 0)};
    if (width > width_ || next_.y + height > height_) return std::nullopt;
    tallest_ = std::max(tallest_, height);
    return std::exchange(next_, {next_.x + width, next_.y});
  }

 private:
  int width_;
  int height_;
  Spot next_;
  int tallest_ = 0;  // on the shelf that is being filled
};

}  // namespace almanac::art
