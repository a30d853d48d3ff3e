// Finding when a kind of weather next begins. A search always ends, and says how far it looked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/sky/forecast.hpp"

namespace almanac::sky {

inline constexpr std::size_t kMaxMatches = 1'000;

// Rain takes in heavy rain, and snow a blizzard. The season (the zone's own) and the moon are those
// at the moment that it begins.
struct Wanted {
  Look look = Look::kClear;
  std::optional<Look> after;
  std::optional<Season> season;
  std::optional<MoonPhase> moon;
};

struct Findings {
  std::vector<Span> spans;  // each runs until it ends, forced or not
  Interval searched;
  std::string hint;  // where the rules show why nothing was found
};

// How far to look when the caller does not say, and at most.
GameDuration usual_search_length(const Calendar& calendar);
GameDuration max_search_length(const Zone& zone);

Findings search(const Timeline& timeline, const Zone& zone, const Wanted& wanted, Interval within,
                std::size_t count);

}  // namespace almanac::sky
