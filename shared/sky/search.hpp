// Finding when a kind of weather next begins. A search always ends, and says how far it looked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/sky/forecast.hpp"
#include "shared/time/moon.hpp"

namespace almanac::sky {

inline constexpr std::size_t kMaxMatches = 1'000;

// Rain also matches heavy rain, and snow also matches a blizzard. The season (the zone's local one)
// and the moon are tested at the moment that the weather begins.
struct SearchQuery {
  Look look = Look::kClear;
  std::optional<Look> after;
  std::optional<Season> season;
  std::optional<MoonPhase> moon;
};

struct SearchResult {
  std::vector<Span> spans;  // each lasts as long as the weather, forced or natural
  Interval searched;
  std::string hint;  // why nothing was found, if the rules explain it
};

// How far to look when the caller does not say, and at most.
GameDuration default_search_length(const Calendar& calendar);
GameDuration max_search_length(const Zone& zone);

SearchResult search(const Timeline& timeline, const Zone& zone, const SearchQuery& wanted,
                    Interval within, std::size_t count);

}  // namespace almanac::sky
