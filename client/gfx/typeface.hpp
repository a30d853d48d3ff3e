// The interface's typeface, as a platform supplies it.
#pragma once

#include <string>

#include "client/art/image.hpp"

namespace almanac::gfx {

// Lengths are in pixels.
struct TextStyle {
  bool is_bold = false;
  double em = 0;
  int margin = 0;    // to leave on either side of the text's advance
  int baseline = 0;  // from the image's top
  int height = 0;    // of the image
  int widest = 0;    // the image is cut off at this
};

class Typeface {
 public:
  virtual ~Typeface() = default;

  // The bytes of DejaVu Sans, from which Dear ImGui draws Latin-1 itself.
  virtual const std::string& file(bool is_bold) const = 0;

  // Shapes any other text, with the system's fonts for what DejaVu Sans lacks. Letters are white,
  // and the pixels are not premultiplied.
  virtual art::Image paint(const std::string& text, const TextStyle& style) const = 0;
};

}  // namespace almanac::gfx
