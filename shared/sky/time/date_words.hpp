// Typed dates as words, and the calendar's names among them.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "shared/base/types/enums.hpp"

namespace almanac::sky {

inline constexpr std::size_t kMaxDateBytes = 400;
inline constexpr std::size_t kShortestAbbreviation = 3;

using Words = std::span<const std::string>;

// Names and typed text are both cut at what name_key() treats as a space.
inline std::vector<std::string> words_of(std::string_view typed) {
  std::vector<std::string> found(1);
  for (const char byte : name_key(typed.substr(0, kMaxDateBytes))) {
    if (byte == '_') {
      found.emplace_back();
    } else {
      found.back() += byte;
    }
  }
  std::erase(found, "");
  return found;
}

struct Match {
  std::size_t index = 0;
  std::size_t length = 0;  // in words; 0 if nothing matches
};

// The longest of the names that the words start with.
template <class Item, class Name>
Match match_name(Words typed, const std::vector<Item>& items, Name name_of) {
  Match best;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto name = words_of(std::invoke(name_of, items[i]));
    if (name.size() > best.length && name.size() <= typed.size() &&
        std::ranges::equal(name, typed.first(name.size())))
      best = {i, name.size()};
  }
  return best;
}

// The only name that starts with the first word, as "Jan" for January.
template <class Item, class Name>
Match match_abbreviation(Words typed, const std::vector<Item>& items, Name name_of) {
  if (typed.empty() || typed[0].size() < kShortestAbbreviation) return {};
  const auto fits = [&](const Item& item) {
    return name_key(std::invoke(name_of, item)).starts_with(typed[0]);
  };
  if (std::ranges::count_if(items, fits) != 1) return {};
  return {static_cast<std::size_t>(std::ranges::find_if(items, fits) - items.begin()), 1};
}

}  // namespace almanac::sky
