// The typeface on a desktop, where Pango shapes text and finds the fonts for it.
#pragma once

#include "client/gfx/typeface.hpp"

namespace almanac::desktop {

class PangoTypeface final : public gfx::Typeface {
 public:
  // Throws if DejaVu Sans is not installed.
  PangoTypeface();

  const std::string& file(bool is_bold) const override { return is_bold ? bold_ : regular_; }
  art::Image paint(const std::string& text, const gfx::TextStyle& style) const override;

 private:
  std::string regular_;
  std::string bold_;
};

}  // namespace almanac::desktop
