// Enumerations whose members have names, as world files, the database and people spell them.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::sky {

// Specialised for each enumeration with kWhat, its name in messages, and kNames, in order.
template <class Enum>
struct Names;

template <class Enum>
concept Named = requires { Names<Enum>::kNames; };

template <class... Words>
constexpr auto words(Words... each) {
  return std::array{std::string_view(each)...};
}

// GCC and Clang spell a member as "State::kFog", and any other value as "(State)7".
template <auto kValue>
consteval bool is_member() {
  const std::string_view spelling = __PRETTY_FUNCTION__;
  const char next = spelling[spelling.rfind(')') + 1];
  return next < '0' || next > '9';
}

// How many members an enumeration has. It does not compile unless each has exactly one name.
template <Named Enum>
inline constexpr std::size_t kCount = [] {
  constexpr std::size_t kNamed = Names<Enum>::kNames.size();
  static_assert(is_member<static_cast<Enum>(kNamed - 1)>(), "there are more names than members");
  static_assert(!is_member<static_cast<Enum>(kNamed)>(), "a member of the enumeration has no name");
  return kNamed;
}();

template <Named Enum>
inline constexpr auto kAll = [] {
  std::array<Enum, kCount<Enum>> all{};
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<Enum>(i);
  return all;
}();

template <Named Enum>
constexpr std::string_view name(Enum value) {
  static_assert(kCount<Enum> > 0);
  return Names<Enum>::kNames.at(static_cast<std::size_t>(value));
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
  const auto index = find_name(Names<Enum>::kWhat, Names<Enum>::kNames, typed);
  if (!index) return pass_on(index);
  return kAll<Enum>[*index];
}

}  // namespace almanac::sky
