#include "client/terminal/canvas.hpp"

#include <algorithm>
#include <cmath>

#include "shared/base/text/unicode.hpp"

namespace almanac::terminal {

Canvas::Canvas(int width, int height, bool unicode)
    : width_(std::max(width, 0)),
      height_(std::max(height, 0)),
      unicode_(unicode),
      cells_(index(0, height_)) {}

void Canvas::put(int x, int y, char32_t glyph, const Style& style) {
  if (glyph >= 0x80 && !unicode_) {
    write(x, y, text::encode({&glyph, 1}), style);
  } else {
    set(x, y, {{glyph}, style});
  }
}

void Canvas::fill(Box box, const Style& style, char32_t glyph) {
  for (int y = box.y; y < box.y + box.height; ++y) {
    for (int x = box.x; x < box.x + box.width; ++x) put(x, y, glyph, style);
  }
}

int Canvas::write(int x, int y, std::string_view text, const Style& style, int limit) {
  if (y < 0 || y >= height_) return x;
  Cell* last = nullptr;
  for (const char32_t character : text::decode(shown(text))) {
    const int columns = text::width(character);
    if (columns == 0) {
      if (last != nullptr) last->glyph += character;
      continue;
    }
    if (x + columns > std::min(limit, width_)) break;
    if (x >= 0) {
      set(x, y, {{character}, style});
      if (columns > 1) {
        set(x + 1, y, {U" ", style});
        cells_[index(x + 1, y)].glyph.clear();
      }
      last = &cells_[index(x, y)];
    }
    x += columns;
  }
  return x;
}

int Canvas::write_right(int end, int y, std::string_view text, const Style& style) {
  const int start = end - text::width(shown(text));
  write(start, y, text, style);
  return start;
}

std::string Canvas::line(int y) const {
  std::string row;
  for (int x = 0; x < width_; ++x) row += text::encode(at(x, y).glyph);
  return row.erase(row.find_last_not_of(' ') + 1);
}

std::string Canvas::shown(std::string_view text) const {
  const auto printable = text::printable(text);
  return unicode_ ? printable : client::to_ascii(printable);
}

// Covering either half of a wide character blanks the other.
void Canvas::set(int x, int y, Cell cell) {
  if (x < 0 || y < 0 || x >= width_ || y >= height_) return;
  if (at(x, y).glyph.empty()) cells_[index(x - 1, y)].glyph = U" ";
  if (x + 1 < width_ && at(x + 1, y).glyph.empty()) cells_[index(x + 1, y)].glyph = U" ";
  cells_[index(x, y)] = std::move(cell);
}

std::vector<std::string> wrap(std::string_view text, int width) {
  std::vector<std::string> lines;
  std::u32string line;
  int columns = 0;
  for (const char32_t character : text::decode(text::printable(text))) {
    if (columns + text::width(character) > width && !line.empty()) {
      const auto cut = character == ' ' ? line.size() : std::min(line.rfind(' '), line.size());
      lines.push_back(text::encode(line.substr(0, cut)));
      line.erase(0, cut + 1);
      columns = text::width(text::encode(line));
      if (character == ' ') continue;
    }
    line += character;
    columns += text::width(character);
  }
  if (!line.empty()) lines.push_back(text::encode(line));
  return lines;
}

}  // namespace almanac::terminal
