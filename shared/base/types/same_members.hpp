// Pairs the members of one of our enumerations with those of another that has the same names, such
// as protobuf's or the kit's. Reordering either changes nothing.
#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "shared/base/types/table.hpp"

namespace almanac::sky {

// The letters of a member's identifier in lower case: "kfeasthall", "buildingfeasthall".
template <auto kValue>
constexpr auto letters_of() {
  const std::string_view function = __PRETTY_FUNCTION__;
  std::array<char, 64> letters{};
  auto* next = letters.begin();
  for (const char each : function.substr(function.rfind(':') + 1)) {
    if (each != '_' && each != ']') *next++ = static_cast<char>(each | ('a' - 'A'));
  }
  return letters;
}

// Their members start with "k", or with what comes before UNSPECIFIED in the first of them. It does
// not compile if they lack one of ours.
template <Named Ours, class Theirs>
inline constexpr auto kSameMembers = []<int... kValues>(std::integer_sequence<int, kValues...>) {
  const std::array ours{letters_of<static_cast<Ours>(kValues)>()...};
  const std::array theirs{letters_of<static_cast<Theirs>(kValues)>()...};
  const std::size_t unspecified = std::string_view(theirs[0].data()).find("unspecified");
  const std::size_t prefix = unspecified == std::string_view::npos ? 1 : unspecified;
  Table<Ours, Theirs> table;
  for (std::size_t i = 0; i < kCount<Ours>; ++i) {
    const auto* same = std::ranges::find_if(
        theirs, [&](const auto& each) { return std::string_view(&each[prefix]) == &ours[i][1]; });
    if (same == theirs.end()) throw std::logic_error("the other enumeration lacks a member");
    table.values[i] = static_cast<Theirs>(same - theirs.begin());
  }
  return table;
}(std::make_integer_sequence<int, 2 * kCount<Ours>>());

}  // namespace almanac::sky
