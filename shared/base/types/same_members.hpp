// Pairs the members of one of our enumerations with those of another that has the same names, such
// as protobuf's or the kit's. Reordering either changes nothing.
#pragma once

#include <algorithm>
#include <utility>

#include "shared/base/types/table.hpp"

namespace almanac::sky {

// Their members start with "k", or with what comes before UNSPECIFIED in the first of them. It does
// not compile if they lack one of ours.
template <Named Ours, class Theirs>
inline constexpr auto kSameMembers = []<int... kValues>(std::integer_sequence<int, kValues...>) {
  const std::array theirs{kIdentifier<static_cast<Theirs>(kValues)>...};
  const std::string_view first = theirs[0].data();
  const std::size_t prefix = first.starts_with("k_") ? 2 : first.find("unspecified");
  Table<Ours, Theirs> table;
  for (const Ours member : kAll<Ours>) {
    const auto same = std::ranges::find_if(
        theirs, [&](const auto& each) { return &each[prefix] == name(member); });
    if (same == theirs.end()) throw std::logic_error("the other enumeration lacks a member");
    table[member] = static_cast<Theirs>(same - theirs.begin());
  }
  return table;
}(std::make_integer_sequence<int, 2 * kCount<Ours>>());

}  // namespace almanac::sky
