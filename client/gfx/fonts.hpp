// The interface's glyphs, loaded from the system's fonts. A new character in a name or in chat is
// added for the next frame, from whichever font has it.
#pragma once

#include <imgui.h>

#include <map>
#include <set>
#include <string>

namespace almanac::gfx {

class Fonts {
 public:
  void need(std::string_view text);

  // Rebuilds the fonts if needed. Call it between frames.
  void prepare(double pixels_per_unit, double density);

  ImFont* heading() const { return heading_; }

 private:
  void rebuild();
  ImFont* add(const char* family, double size);

  std::set<char32_t> extra_;
  std::map<char32_t, std::string> files_;
  std::map<std::string, ImVector<ImWchar>> ranges_;  // by file; must outlive the font atlas
  bool is_stale_ = true;
  double scale_ = 0;
  ImFont* heading_ = nullptr;
};

}  // namespace almanac::gfx
