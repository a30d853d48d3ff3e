#include "client/gfx/fonts.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "shared/base/text/unicode.hpp"

namespace almanac::gfx {
namespace {

constexpr double kTextSize = 15;
constexpr double kHeadingSize = 17;
constexpr char32_t kLastLatin = 0xFF;
constexpr char32_t kLastDrawable = 0xFFFF;
constexpr std::size_t kMaxExtra = 2'000;

using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;

// The path of a font that has the character. Empty if no outline font has it.
std::string file_with(const char* family, char32_t character) {
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(
                           fmt::format("{}:outline=true:color=false:charset={:x}", family,
                                       static_cast<std::uint32_t>(character))
                               .c_str())),
                       FcPatternDestroy);
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  FcCharSet* has = nullptr;
  if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch ||
      FcPatternGetCharSet(found.get(), FC_CHARSET, 0, &has) != FcResultMatch ||
      FcCharSetHasChar(has, character) == FcFalse)
    return "";
  const std::string path = reinterpret_cast<const char*>(file);
  return path.ends_with(".ttf") || path.ends_with(".ttc") || path.ends_with(".otf") ? path : "";
}

}  // namespace

void Fonts::need(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; }))
    return;
  for (const char32_t character : text::decode(text)) {
    if (character > kLastLatin && character <= kLastDrawable && extra_.size() < kMaxExtra)
      is_stale_ |= extra_.insert(character).second;
  }
}

void Fonts::prepare(double pixels_per_unit, double density) {
  is_stale_ |= std::exchange(scale_, pixels_per_unit) != pixels_per_unit;
  ImGui::GetIO().FontGlobalScale = static_cast<float>(1 / density);
  if (std::exchange(is_stale_, false)) rebuild();
}

void Fonts::rebuild() {
  ImGui_ImplOpenGL3_NewFrame();  // or its first call would make a second texture
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui::GetIO().Fonts->Clear();
  for (const char32_t character : extra_) {
    if (!files_.contains(character)) files_[character] = file_with("DejaVu Sans", character);
  }
  std::map<std::string, ImFontGlyphRangesBuilder> builders;
  for (const auto& [character, file] : files_) {
    if (!file.empty()) builders[file].AddChar(static_cast<ImWchar>(character));
  }
  ranges_.clear();
  for (auto& [file, builder] : builders) builder.BuildRanges(&ranges_[file]);
  add("DejaVu Sans", kTextSize);
  heading_ = add("DejaVu Sans:bold", kHeadingSize);
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

ImFont* Fonts::add(const char* family, double size) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.SizePixels = static_cast<float>(std::round(size * scale_));
  config.OversampleH = 2;
  const auto latin = file_with(family, 'a');
  ImFont* font = latin.empty()
                     ? atlas.AddFontDefault(&config)
                     : atlas.AddFontFromFileTTF(latin.c_str(), config.SizePixels, &config);
  config.MergeMode = true;
  for (const auto& [file, ranges] : ranges_)
    atlas.AddFontFromFileTTF(file.c_str(), config.SizePixels, &config, ranges.Data);
  return font;
}

}  // namespace almanac::gfx
