// A picture in memory, on which almanacctl draws boxes, lines and text. One thread owns it.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "shared/base/refusal/refusal.hpp"
#include "shared/base/types/rgb.hpp"
#include "shared/sky/zones/shape.hpp"

namespace almanac::ctl {

// Positions are in pixels from the top left. What falls outside the picture is left out.
class Canvas {
 public:
  static constexpr int kLineHeight = 24;

  // It is refused if the font's file cannot be read.
  static Result<Canvas> blank(int width, sky::Rgb paper);

  int width() const { return width_; }
  int height() const { return static_cast<int>(pixels_.size()) / width_; }
  const std::vector<sky::Rgb>& pixels() const { return pixels_; }

  // Adds rows of paper at the bottom, and returns the first. A new canvas has none.
  int extend(int rows);

  void put(int x, int y, sky::Rgb colour, double opacity = 1);
  void fill(const sky::Rect& box, sky::Rgb colour);
  void line(sky::Position from, sky::Position to, sky::Rgb colour);

  // `top` is that of a line of text, which is UTF-8.
  void write(int left, int top, std::string_view words, sky::Rgb colour);
  int width_of(std::string_view words) const;

 private:
  struct Font;
  Canvas(std::shared_ptr<const Font> font, int width, sky::Rgb paper)
      : font_(std::move(font)), width_(width), paper_(paper) {}

  std::shared_ptr<const Font> font_;
  int width_;
  sky::Rgb paper_;
  std::vector<sky::Rgb> pixels_;
};

}  // namespace almanac::ctl
