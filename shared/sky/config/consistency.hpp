// The world-file checks that involve more than one key.
#pragma once

#include <set>
#include <vector>

#include "shared/base/text/unicode.hpp"
#include "shared/sky/config/form.hpp"
#include "shared/sky/config/settings.hpp"

namespace almanac::config {

// Also rewrites each reference to a biome to the exact spelling of that biome's id.
std::vector<Problem> check_consistency(Settings& settings);

// For a file, but not for stored rules, which have these days as they were typed.
std::vector<Problem> check_event_days(const Settings& settings);

// No two items may have the same id in any letter case. `reserved` is in lower case.
template <class Item>
void check_ids(std::string_view key, const std::vector<Item>& items,
               const std::set<std::string>& reserved, std::vector<Problem>& problems) {
  std::set<std::string> seen;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto folded = text::fold(items[i].id);
    const bool is_reserved = reserved.contains(folded);
    if (!is_reserved && seen.insert(folded).second) continue;
    problems.push_back(
        {fmt::format("{}[{}].id", key, i),
         fmt::format("expected an id of its own, but {} is {}", text::quote(items[i].id),
                     is_reserved ? "reserved" : "used twice")});
  }
}

}  // namespace almanac::config
