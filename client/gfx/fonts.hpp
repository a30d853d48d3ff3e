// The interface's glyphs. Beyond Latin-1, each run of text is painted by the platform when it is
// first shown, and becomes one glyph in a part of the font texture that is kept for them.
#pragma once

#include <imgui.h>

#include <map>

#include "client/art/shelves.hpp"
#include "client/gfx/typeface.hpp"
#include "client/scene/gl.hpp"

namespace almanac::gfx {

class Fonts {
 public:
  explicit Fonts(const Typeface& typeface) : typeface_(typeface) {}

  // What to give Dear ImGui for the text, in its present font. It holds for this frame. Text that
  // is out of view is only measured, and takes no room in the texture.
  std::string shape(std::string_view text, bool is_in_view = true);

  // Rebuilds the fonts if needed. Call it between frames.
  void prepare(double pixels_per_unit, double density);

  ImFont* heading() const { return heading_; }

 private:
  struct Run {
    ImWchar code = 0;
    int glyph = 0;  // its index in the font
    bool is_in_texture = false;
  };

  void rebuild();
  ImFont* add_font(bool is_bold, double size);
  ImWchar code_of(ImFont& font, const std::u32string& text, bool is_in_view);
  TextStyle style_of(const ImFont& font) const;

  const Typeface& typeface_;
  scene::Texture texture_;
  ImFont* heading_ = nullptr;
  double scale_ = 0;
  double built_at_ = 0;  // in ImGui::GetTime()

  std::map<std::pair<const ImFont*, std::u32string>, Run> runs_;
  int reserved_ = 0;  // the id of their rectangle in the texture
  art::Shelves shelves_{0, 0};
  bool is_full_ = false;
};

}  // namespace almanac::gfx
