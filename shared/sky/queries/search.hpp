// Finding when a kind of weather next begins. A search always ends, and says how far it looked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/sky/queries/forecast.hpp"
#include "shared/sky/time/moon.hpp"

namespace almanac::sky {

inline constexpr std::size_t kMaxMatches = 1'000;

// Rain also matches heavy rain, and snow also matches a blizzard, but neither matches a kind that
// is only like it. The season (the zone's local one) and the moon are tested at the moment that the
// weather begins.
struct SearchQuery {
  Kind kind;
  std::optional<Kind> after;
  std::vector<SeasonIndex> seasons;  // empty for any
  std::optional<MoonPhase> moon;
  std::string moon_id;  // empty for the first
};

// A kind as it was typed, from the rules in force during `span` or else the latest.
Result<Kind> find_kind_during(const Timeline& timeline, std::string_view typed, Interval span);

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

// Whether `kind` counts as `wanted`. Heavy rain is rain, but rain is not heavy rain.
inline bool is_kind_of(const Kind& wanted, const std::optional<Kind>& kind) {
  return kind && wanted.has_id_of(*kind) &&
         (wanted.is_own() || !is_heavy(wanted.look()) || is_heavy(kind->look()));
}

}  // namespace almanac::sky
