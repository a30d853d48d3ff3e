#include "client/gfx/text_runs.hpp"

#include <utf8proc.h>

namespace almanac::gfx {
namespace {

// In graphemes. A run is never wrapped, so it must fit a narrow panel.
constexpr std::size_t kLongestRun = 32;

utf8proc_bidi_class_t direction_class(char32_t character) {
  return static_cast<utf8proc_bidi_class_t>(
      utf8proc_get_property(static_cast<utf8proc_int32_t>(character))->bidi_class);
}

bool reads_leftward(char32_t character) {
  const auto found = direction_class(character);
  return found == UTF8PROC_BIDI_CLASS_R || found == UTF8PROC_BIDI_CLASS_AL;
}

// From Hebrew to Sundanese, the scripts of South and South-East Asia, and Arabic's ligatures.
bool is_shaped(char32_t character) {
  return (character >= 0x590 && character < 0x1CC0) ||
         (character >= 0xA800 && character < 0xAC00) || reads_leftward(character);
}

std::vector<std::u32string> graphemes_of(std::u32string_view text) {
  std::vector<std::u32string> graphemes;
  utf8proc_int32_t state = 0;
  for (const char32_t character : text) {
    if (graphemes.empty() ||
        utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(graphemes.back().back()),
                                         static_cast<utf8proc_int32_t>(character), &state))
      graphemes.emplace_back();
    graphemes.back() += character;
  }
  return graphemes;
}

// Where the run that begins at `first` would end, if it could be of any length.
std::size_t end_of_run(const std::vector<std::u32string>& graphemes, std::size_t first) {
  const bool is_leftward = reads_leftward(graphemes[first][0]);
  std::size_t end = first + 1;
  if (!is_shaped(graphemes[first][0])) return end;
  for (std::size_t next = end; next < graphemes.size(); ++next) {
    const char32_t character = graphemes[next][0];
    const bool is_neutral =
        direction_class(character) != UTF8PROC_BIDI_CLASS_L && character != '\n';
    if (is_leftward ? !is_neutral : !is_shaped(character) || reads_leftward(character)) break;
    if (is_shaped(character)) end = next + 1;
  }
  return end;
}

}  // namespace

std::vector<std::u32string> split_into_runs(std::u32string_view text) {
  const auto graphemes = graphemes_of(text);
  std::vector<std::u32string> runs;
  for (std::size_t next = 0; next < graphemes.size();) {
    const bool is_leftward = reads_leftward(graphemes[next][0]);
    for (const std::size_t end = end_of_run(graphemes, next); next < end;) {
      std::size_t cut = std::min(end, next + kLongestRun);
      std::size_t space = cut;
      while (cut < end && space > next && graphemes[space] != U" ") --space;
      if (space > next) cut = space;
      runs.emplace_back();
      for (; next < cut; ++next) runs.back() += graphemes[next];
      if (cut == end || !is_leftward) continue;
      runs.emplace_back(U"\n");
      if (graphemes[next] == U" ") ++next;
    }
  }
  return runs;
}

}  // namespace almanac::gfx
