#include "client/gfx/fonts.hpp"

#include <backends/imgui_impl_opengl3.h>

#include <cstring>

#include "client/gfx/text_runs.hpp"
#include "client/gfx/ui.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::gfx {
namespace {

constexpr double kTextSize = 15;
constexpr double kHeadingSize = 17;
constexpr double kLineHeightInEms = 1.164;  // of DejaVu Sans, by which Dear ImGui sizes it
constexpr char32_t kLastLatin = 0xFF;

// A run that is more than one 16-bit character takes a code from Unicode's private use area.
constexpr char32_t kFirstPrivate = 0xE000;
constexpr std::size_t kMostRuns = 0xF900 - kFirstPrivate;
constexpr int kRowsOfRuns = 28;

// A flood of new text in chat must not have the fonts rebuilt for every frame.
constexpr double kSecondsBetweenRebuilds = 1;

}  // namespace

std::string Fonts::shape(std::string_view text, bool is_in_view) {
  constexpr unsigned char kLastLeadOfLatin = 0xC3;
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte <= kLastLeadOfLatin; }))
    return std::string(text);
  ImFont& font = *ImGui::GetFont();
  std::u32string codes;
  for (const auto& run : split_into_runs(text::decode(text)))
    codes += run.size() == 1 && run[0] <= kLastLatin ? run[0] : code_of(font, run, is_in_view);
  if (font.DirtyLookupTables) font.BuildLookupTable();
  return text::encode(codes);
}

ImWchar Fonts::code_of(ImFont& font, const std::u32string& text, bool is_in_view) {
  const auto known = runs_.find({&font, text});
  const bool is_known = known != runs_.end();
  if (is_known && (known->second.is_in_texture || !is_in_view || is_full_))
    return known->second.code;
  if (!is_known && runs_.size() == kMostRuns) {
    is_full_ = true;
    return '?';
  }
  const TextStyle style = style_of(font);
  const art::Image image = typeface_.paint(text::encode(text), style);
  const auto code = static_cast<ImWchar>(
      text.size() == 1 && text[0] < kFirstPrivate ? text[0] : kFirstPrivate + runs_.size());
  Run& run = runs_.try_emplace({&font, text}, Run{code, font.Glyphs.Size}).first->second;
  const auto margin = static_cast<float>(style.margin);
  if (!is_known) {
    font.AddGlyph(nullptr, code, -margin, -margin, static_cast<float>(image.width) - margin,
                  static_cast<float>(image.height) - margin, 0, 0, 0, 0,
                  static_cast<float>(image.width) - 2 * margin);
  }
  const auto spot = is_in_view ? shelves_.place(image.width + 1, image.height + 1) : std::nullopt;
  is_full_ |= is_in_view && !spot;
  ImFontGlyph& glyph = font.Glyphs[run.glyph];
  glyph.Visible = run.is_in_texture = spot.has_value();
  if (!spot) return run.code;
  ImFontAtlas& atlas = *font.ContainerAtlas;
  const ImFontAtlasCustomRect& reserved = *atlas.GetCustomRectByIndex(reserved_);
  const int x = reserved.X + spot->x;
  const int y = reserved.Y + spot->y;
  texture_.load_part(image, x, y);
  glyph.U0 = static_cast<float>(x) * atlas.TexUvScale.x;
  glyph.V0 = static_cast<float>(y) * atlas.TexUvScale.y;
  glyph.U1 = static_cast<float>(x + image.width) * atlas.TexUvScale.x;
  glyph.V1 = static_cast<float>(y + image.height) * atlas.TexUvScale.y;
  return run.code;
}

TextStyle Fonts::style_of(const ImFont& font) const {
  const int size = static_cast<int>(font.FontSize);
  const int margin = size / 5;
  return {.is_bold = &font == heading_,
          .em = size / kLineHeightInEms,
          .margin = margin,
          .baseline = margin + static_cast<int>(std::lround(font.Ascent)),
          .height = size + 2 * margin,
          .widest = font.ContainerAtlas->TexWidth - 4};
}

void Fonts::prepare(double pixels_per_unit, double density) {
  ImGui::GetIO().FontGlobalScale = static_cast<float>(1 / density);
  if (std::exchange(scale_, pixels_per_unit) != pixels_per_unit ||
      (is_full_ && ImGui::GetTime() > built_at_ + kSecondsBetweenRebuilds))
    rebuild();
}

void Fonts::rebuild() {
  ImGui_ImplOpenGL3_NewFrame();  // or its first call would make a texture of its own
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  atlas.Flags |= ImFontAtlasFlags_NoPowerOfTwoHeight;
  atlas.TexDesiredWidth = scale_ > 1.5 ? 2'048 : 1'024;
  const int width = atlas.TexDesiredWidth - 2;
  const int height = std::min(2'048, static_cast<int>(kRowsOfRuns * 1.5 * kTextSize * scale_));
  reserved_ = atlas.AddCustomRectRegular(width, height);
  add_font(false, kTextSize);
  heading_ = add_font(true, kHeadingSize);

  unsigned char* coverage = nullptr;
  atlas.GetTexDataAsAlpha8(&coverage, nullptr, nullptr);
  art::Image image(atlas.TexWidth, atlas.TexHeight);
  for (art::Pixel& pixel : image.pixels) pixel = {255, 255, 255, *coverage++};
  texture_.load(image);
  atlas.SetTexID(handle_of(texture_));
  atlas.ClearTexData();

  runs_.clear();
  shelves_ = {width, height};
  is_full_ = false;
  built_at_ = ImGui::GetTime();
}

ImFont* Fonts::add_font(bool is_bold, double size) {
  const std::string& file = typeface_.file(is_bold);
  ImFontConfig config;
  config.OversampleH = 2;
  void* copy =
      std::memcpy(ImGui::MemAlloc(file.size()), file.data(), file.size());  // it frees this
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
      copy, static_cast<int>(file.size()), static_cast<float>(std::round(size * scale_)), &config);
}

}  // namespace almanac::gfx
