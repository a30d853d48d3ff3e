#include "client/ctl/canvas.hpp"

#include <stb/stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>

#include "shared/base/text/unicode.hpp"
#include "shared/cartography/colour_scale.hpp"

namespace almanac::ctl {
namespace {

constexpr float kLetterHeight = 19;
constexpr int kBaseline = 18;

}  // namespace

struct Canvas::Font {
  std::vector<unsigned char> file;
  stbtt_fontinfo info{};  // it points into the file
  float scale = 0;

  int advance(char32_t letter) const {
    int units = 0;
    stbtt_GetCodepointHMetrics(&info, static_cast<int>(letter), &units, nullptr);
    return static_cast<int>(std::lround(static_cast<float>(units) * scale));
  }
};

Result<Canvas> Canvas::blank(int width, sky::Rgb paper) {
  auto font = std::make_shared<Font>();
  std::ifstream file(ALMANAC_FONT, std::ios::binary);
  font->file.assign(std::istreambuf_iterator<char>(file), {});
  if (font->file.empty() || stbtt_InitFont(&font->info, font->file.data(), 0) == 0) {
    return refuse(Reason::kBadArgument,
                  "a picture's legend needs the font {}; on Debian, install fonts-dejavu-core",
                  ALMANAC_FONT);
  }
  font->scale = stbtt_ScaleForPixelHeight(&font->info, kLetterHeight);
  return Canvas(std::move(font), width, paper);
}

int Canvas::extend(int rows) {
  const int first = height();
  pixels_.resize(static_cast<std::size_t>(first + rows) * static_cast<std::size_t>(width_), paper_);
  return first;
}

void Canvas::put(int x, int y, sky::Rgb colour, double opacity) {
  if (x < 0 || x >= width_ || y < 0 || y >= height()) return;
  const int index = y * width_ + x;
  sky::Rgb& pixel = pixels_[static_cast<std::size_t>(index)];
  pixel = cartography::mix(pixel, colour, opacity);
}

void Canvas::fill(const sky::Rect& box, sky::Rgb colour) {
  for (int y = static_cast<int>(box.y); y < box.y + box.height; ++y) {
    for (int x = static_cast<int>(box.x); x < box.x + box.width; ++x) put(x, y, colour);
  }
}

// A pixel's opacity falls with its distance from the line, which smooths the edges.
void Canvas::line(sky::Position from, sky::Position to, sky::Rgb colour) {
  const sky::Position way{to.x - from.x, to.y - from.y};
  const double squared = std::max(1e-9, way.x * way.x + way.y * way.y);
  const sky::Rect box = sky::bounds(sky::Polygon{from, to});
  for (int y = static_cast<int>(box.y) - 1; y < box.y + box.height + 2; ++y) {
    for (int x = static_cast<int>(box.x) - 1; x < box.x + box.width + 2; ++x) {
      const sky::Position at{x - from.x, y - from.y};
      const double share = std::clamp((at.x * way.x + at.y * way.y) / squared, 0.0, 1.0);
      put(x, y, colour, 1.3 - std::hypot(at.x - share * way.x, at.y - share * way.y));
    }
  }
}

void Canvas::write(int left, int top, std::string_view words, sky::Rgb colour) {
  for (const char32_t letter : text::decode(words)) {
    int width = 0;
    int height = 0;
    int x = 0;
    int y = 0;
    unsigned char* cover = stbtt_GetCodepointBitmap(
        &font_->info, 0, font_->scale, static_cast<int>(letter), &width, &height, &x, &y);
    for (int i = 0; cover != nullptr && i < width * height; ++i)
      put(left + x + i % width, top + kBaseline + y + i / width, colour, cover[i] / 255.0);
    stbtt_FreeBitmap(cover, nullptr);
    left += font_->advance(letter);
  }
}

int Canvas::width_of(std::string_view words) const {
  int width = 0;
  for (const char32_t letter : text::decode(words)) width += font_->advance(letter);
  return width;
}

}  // namespace almanac::ctl
