// One value for each member of an enumeration. A table that is given too few or too many values
// does not compile, so a new member cannot be left with a silent zero.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>
#include <utility>

#include "shared/base/types/enums.hpp"

namespace almanac::sky {

template <Named Key, class Value>
struct Table {
  constexpr Table() = default;

  // In the order of the members: Table<Season, int>{{1, 2, 1, 0}}.
  template <std::size_t kGiven>
    requires(kGiven == kCount<Key>)
  constexpr Table(const Value (&all)[kGiven]) : values(std::to_array(all)) {}

  template <std::size_t kGiven>
    requires(kGiven == kCount<Key>)
  constexpr explicit Table(const std::array<Value, kGiven>& all) : values(all) {}

  constexpr Value& operator[](Key key) { return values[static_cast<std::size_t>(key)]; }
  constexpr const Value& operator[](Key key) const { return values[static_cast<std::size_t>(key)]; }

  // The first member that has this value.
  constexpr std::optional<Key> key_of(const Value& value) const {
    for (const Key key : kAll<Key>) {
      if ((*this)[key] == value) return key;
    }
    return std::nullopt;
  }

  bool operator==(const Table&) const = default;

  std::array<Value, kCount<Key>> values{};
};

// A table from rows that each name their member, in any order. Every member needs exactly one row.
template <Named Key, class Value, std::size_t kGiven>
consteval Table<Key, Value> table_of(const std::pair<Key, Value> (&rows)[kGiven]) {
  static_assert(kGiven == kCount<Key>, "the table needs one row for each member");
  Table<Key, Value> table;
  Table<Key, bool> is_set;
  for (const auto& [key, value] : rows) {
    if (std::exchange(is_set[key], true)) throw std::logic_error("a member has two rows");
    table[key] = value;
  }
  return table;
}

}  // namespace almanac::sky
