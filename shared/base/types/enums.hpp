// Enumerations whose members have names, as world files, the database and people spell them.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::sky {

// An enumeration joins by having noun_for() beside it, which says what messages call it. Its
// members must count from 0.
template <class Enum>
concept Named = std::is_enum_v<Enum> && requires { noun_for(Enum{}); };

template <class... Words>
constexpr auto words(Words... each) {
  return std::array{std::string_view(each)...};
}

// A member's identifier in snake case, such as "k_heavy_rain". It is empty for any other value,
// which GCC and Clang spell as "(Look)12" where they spell a member as "Look::kHeavyRain".
template <auto kValue>
consteval auto identifier_of() {
  std::string_view spelling = __PRETTY_FUNCTION__;
  spelling = spelling.substr(0, spelling.rfind(']')).substr(spelling.rfind(':') + 1);
  std::array<char, 48> letters{};
  if (spelling.find(')') != std::string_view::npos) return letters;
  auto* next = letters.data();
  for (const char each : spelling) {
    const bool is_capital = each >= 'A' && each <= 'Z';
    if (is_capital && spelling.starts_with('k')) *next++ = '_';
    *next++ = is_capital ? static_cast<char>(each - 'A' + 'a') : each;
  }
  return letters;
}

template <auto kValue>
inline constexpr auto kIdentifier = identifier_of<kValue>();

template <class Enum, int... kBefore>
consteval auto names_of() {
  constexpr int kNext = sizeof...(kBefore);
  if constexpr (kIdentifier<static_cast<Enum>(kNext)>[0] != 0) {
    return names_of<Enum, kBefore..., kNext>();
  } else {
    return words(&kIdentifier<static_cast<Enum>(kBefore)>[2]...);
  }
}

// kHeavyRain is "heavy_rain". Files and databases hold these names, so a member keeps its own.
template <Named Enum>
inline constexpr auto kNames = names_of<Enum>();

template <Named Enum>
inline constexpr std::size_t kCount = kNames<Enum>.size();

template <Named Enum>
inline constexpr auto kAll = [] {
  std::array<Enum, kCount<Enum>> all{};
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<Enum>(i);
  return all;
}();

template <Named Enum>
constexpr std::string_view name(Enum value) {
  return kNames<Enum>.at(static_cast<std::size_t>(value));
}

// A name with spaces for its underscores: "heavy rain".
std::string spaced(std::string_view name);
std::string spoken(Named auto value) { return spaced(name(value)); }

// Lower case with underscores for spaces and hyphens; "fall" is "autumn", "full moon" is "full".
std::string canonical_name(std::string_view typed);

// A comparison key for a name from a world file. It ignores letter case, and has one underscore for
// each run of spaces, hyphens, underscores, commas and colons.
std::string name_key(std::string_view name);

Result<std::size_t> find_name(std::string_view what, std::span<const std::string_view> names,
                              std::string_view typed);

template <Named Enum>
Result<Enum> parse(std::string_view typed) {
  const auto index = find_name(noun_for(Enum{}), kNames<Enum>, typed);
  if (!index) return pass_on(index);
  return kAll<Enum>[*index];
}

}  // namespace almanac::sky
