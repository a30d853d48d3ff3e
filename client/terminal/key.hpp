// A key press: a character, or one of these.
#pragma once

#include <string_view>

namespace almanac::terminal {

using Key = char32_t;

inline constexpr Key kTab = '\t';
inline constexpr Key kEnter = '\n';
inline constexpr Key kEscape = 0x1B;
inline constexpr Key kBackspace = 0x7F;

// These values lie past the end of Unicode, so they cannot clash with a character.
inline constexpr Key kUp = 0x110000;
inline constexpr Key kDown = kUp + 1;
inline constexpr Key kLeft = kUp + 2;
inline constexpr Key kRight = kUp + 3;
inline constexpr Key kInterrupt = kUp + 4;

// A terminal sends only characters, so a letter of the Russian layout is taken for the Latin one on
// the same key.
constexpr Key as_command(Key key) {
  constexpr std::u32string_view kRussian = U"йцукенгшщзфывапролдячсмитьЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ";
  constexpr std::u32string_view kLatin = U"qwertyuiopasdfghjklzxcvbnmQWERTYUIOPASDFGHJKLZXCVBNM";
  const auto place = kRussian.find(key);
  return place == std::u32string_view::npos ? key : kLatin[place];
}

// 1 for a key that moves down a list, -1 for one that moves up, and otherwise 0.
constexpr int scroll_step(Key key) {
  if (key == kDown || key == 'j' || key == 's') return 1;
  return key == kUp || key == 'k' || key == 'w' ? -1 : 0;
}

}  // namespace almanac::terminal
