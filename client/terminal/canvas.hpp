// An in-memory grid of characters, which needs no terminal. Drawing outside it is ignored. Text is
// made printable as it is written, so it cannot send escape sequences to the terminal.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/core/hud.hpp"
#include "shared/cartography/colour_scale.hpp"

namespace almanac::terminal {

using client::Rgb;

// A colour that is not set is the terminal's own, which suits both light and dark themes.
inline constexpr Rgb kWhite{255, 255, 255};

struct Style {
  std::optional<Rgb> ink;
  std::optional<Rgb> paper;
  bool bold = false;
  bool dim = false;
  bool reverse = false;

  bool operator==(const Style&) const = default;
};

inline constexpr Style kPlain{};
inline constexpr Style kBold{.bold = true};
inline constexpr Style kDim{.dim = true};
inline constexpr Style kBar{.reverse = true};
inline constexpr Style kGood{.ink = Rgb{0, 175, 95}};
inline constexpr Style kBad{.ink = Rgb{215, 95, 0}};

struct Cell {
  std::u32string glyph = U" ";  // with combining marks; empty in a wide glyph's second column
  Style style;

  bool operator==(const Cell&) const = default;
};

struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

class Canvas {
 public:
  Canvas(int width, int height, bool unicode);

  int width() const { return width_; }
  int height() const { return height_; }
  bool unicode() const { return unicode_; }
  const Cell& at(int x, int y) const { return cells_[index(x, y)]; }

  // One narrow character.
  void put(int x, int y, char32_t glyph, const Style& style);
  void fill(Box box, const Style& style, char32_t glyph = ' ');

  // Stops before the column `limit`. Returns the column after the text.
  int write(int x, int y, std::string_view text, const Style& style = kPlain, int limit = 1 << 20);

  // Right-aligns the text to end just before the column `end`. Returns its first column.
  int write_right(int end, int y, std::string_view text, const Style& style = kPlain);

  // A row with its trailing spaces cut off.
  std::string line(int y) const;

 private:
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) +
           static_cast<std::size_t>(x);
  }
  std::string shown(std::string_view text) const;
  void set(int x, int y, Cell cell);

  int width_;
  int height_;
  bool unicode_;
  std::vector<Cell> cells_;
};

// Breaks at spaces where it can.
std::vector<std::string> wrap(std::string_view text, int width);

using cartography::mix;

}  // namespace almanac::terminal
