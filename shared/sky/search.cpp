#include "shared/sky/search.hpp"

#include <algorithm>

#include "shared/time/moon.hpp"

namespace almanac::sky {
namespace {

constexpr int kDefaultYears = 100;
constexpr std::int64_t kMaxPeriods = 4'000'000;

// However long the weather lasts, a reply stays within a page.
constexpr std::size_t kMaxSpells = kMaxSpellsPerPage;

bool is_kind_of(Look kind, std::optional<Look> look) {
  return look && (look == kind || usual_look(state_of(*look)) == kind);
}

bool begins_as_wanted(const Timeline& timeline, const ZoneId& id, const SearchQuery& wanted,
                      std::optional<Look> before, const Spell& spell) {
  if (!is_kind_of(wanted.look, spell.weather.look) || is_kind_of(wanted.look, before)) return false;
  if (wanted.after && !is_kind_of(*wanted.after, before)) return false;
  const GameTime start = spell.span.start;
  const auto zone = timeline.rules_at(start).find(id);
  if (!zone || (wanted.season && zone->season_at(start) != wanted.season)) return false;
  return !wanted.moon || moon_phase(start, zone->weather->moon_cycle_days) == wanted.moon;
}

// Whether some temperature could make the state fall in that season.
bool can_occur(const Zone& zone, Season season, State state) {
  const SeasonClimate& climate = (*zone.climates)[season];
  const auto rolls = reachable_states(climate);
  if (rolls[state] || !zone.weather->match_temperature) return rolls[state];
  if (state == State::kRain) return rolls[State::kSnow];
  const State frozen = climate.allows_snow ? State::kSnow : State::kCloudy;
  return state == frozen && (rolls[State::kRain] || rolls[State::kStorm]);
}

std::string explain_absence(const Timeline& timeline, const Zone& zone, const SearchQuery& wanted,
                            Interval searched) {
  if (is_kind_of(wanted.look, wanted.after)) return "a state never follows itself";
  for (const Override& record : timeline.overrides.stack(zone.id, searched.end - kInstant)) {
    if (record.span.end != kNever) continue;
    return fmt::format("override {} forces {} there until it is cleared", raw(record.id),
                       name(record.state));
  }
  const State state = state_of(wanted.look);
  const bool possible = std::ranges::any_of(kAll<Season>, [&](Season season) {
    return wanted.season.value_or(season) == season && can_occur(zone, season, state);
  });
  if (possible) return {};
  return fmt::format("the biome {} gives {} no weight in {}", text::quote(zone.rules->biome),
                     name(state), wanted.season ? name(*wanted.season) : "any season");
}

}  // namespace

GameDuration default_search_length(const Calendar& calendar) {
  return std::min(kDefaultYears * calendar.year_length(), kMaxPageLength);
}

GameDuration max_search_length(const Zone& zone) {
  return kMaxPeriods * zone.weather->period_hours * kHour;
}

SearchResult search(const Timeline& timeline, const Zone& zone, const SearchQuery& wanted,
                    Interval within, std::size_t count) {
  SearchResult findings{.searched = within};
  std::optional<Look> before;
  bool in_match = false;
  std::size_t kept = 0;
  const Interval read{std::max(kFirstMoment, within.start - kInstant), within.end};
  for_each_spell(timeline, zone.id, read, [&](const Spell& spell) {
    in_match = in_match && is_kind_of(wanted.look, spell.weather.look);
    if (kept == kMaxSpells || (!in_match && findings.spans.size() == count)) {
      findings.searched.end = spell.span.start;
      return false;
    }
    if (spell.span.start >= within.start &&
        begins_as_wanted(timeline, zone.id, wanted, before, spell)) {
      findings.spans.emplace_back();
      in_match = true;
    }
    if (in_match) {
      findings.spans.back().spells.push_back(spell);
      ++kept;
    }
    before = spell.weather.look;
    return true;
  });
  if (findings.spans.empty()) findings.hint = explain_absence(timeline, zone, wanted, within);
  return findings;
}

}  // namespace almanac::sky
