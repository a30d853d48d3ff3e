#include "shared/sky/queries/search.hpp"

#include <algorithm>

#include "shared/sky/time/moon.hpp"
#include "shared/sky/weather/fringe.hpp"
#include "shared/sky/weather/matching.hpp"

namespace almanac::sky {
namespace {

constexpr int kDefaultYears = 100;
constexpr std::int64_t kMaxPeriods = 4'000'000;

// However long the weather lasts, a reply stays within a page.
constexpr std::size_t kMaxSpells = kMaxSpellsPerPage;

bool suits(const SearchQuery& wanted, SeasonIndex season) {
  return wanted.seasons.empty() || std::ranges::count(wanted.seasons, season) > 0;
}

bool begins_as_wanted(const Timeline& timeline, const ResolvedPlace& place,
                      const SearchQuery& wanted, const std::optional<Kind>& before,
                      const Spell& spell) {
  if (!is_kind_of(wanted.kind, spell.weather.kind) || is_kind_of(wanted.kind, before)) return false;
  if (wanted.after && !is_kind_of(*wanted.after, before)) return false;
  const GameTime start = spell.span.start;
  const auto zone = timeline.rules_at(start).find(place);
  if (!zone || !suits(wanted, zone->season_at(start).index)) return false;
  if (!wanted.moon) return true;
  const auto& moons = zone->calendar->moons();
  const auto moon =
      wanted.moon_id.empty() ? moons.begin() : std::ranges::find(moons, wanted.moon_id, &Moon::id);
  return moon != moons.end() && moon->phase_at(start) == wanted.moon;
}

// Whether some temperature could make the kind fall in that season.
bool can_occur(const Zone& zone, SeasonIndex season, const Kind& wanted) {
  const SeasonClimate& climate = (*zone.climates)[season];
  const Kind frozen = allows_snow(zone, climate) ? Look::kSnow : Look::kCloudy;
  if (fringe_of(zone.microclimate.wet) < Fringe() && wanted.has_id_of(Look::kCloudy)) return true;
  return std::ranges::any_of(zone.kinds->numbers(), [&](KindNumber number) {
    const Kind& kind = zone.kinds->of(number);
    const bool becomes_it = (kind.traits().melts && wanted.has_id_of(Look::kRain)) ||
                            (kind.traits().freezes && wanted.has_id_of(frozen));
    return climate.can_roll(number) &&
           (kind.has_id_of(wanted) || (zone.weather->match_temperature && becomes_it));
  });
}

std::string explain_absence(const Timeline& timeline, const Zone& zone, const SearchQuery& wanted,
                            Interval searched) {
  if (is_kind_of(wanted.kind, wanted.after)) return "a state never follows itself";
  for (const Override& record :
       timeline.overrides.stack(zone.id, zone.cell().centre(), searched.end - kInstant)) {
    if (record.span.end != kNever) continue;
    return fmt::format("override {} forces {} there until it is cleared", raw(record.id),
                       record.kind_id());
  }
  const Calendar& calendar = *zone.calendar;
  const bool is_rolled = std::ranges::any_of(calendar.season_indexes(), [&](SeasonIndex season) {
    return suits(wanted, season) && can_occur(zone, season, wanted.kind);
  });
  const bool is_brought = std::ranges::any_of(zone.event_weather->events(), [&](const auto& event) {
    return event.covers(zone.number) && event.kind.has_id_of(wanted.kind);
  });
  const bool is_born = std::ranges::any_of(zone.compiled_sky->cyclones(), [&](const auto& source) {
    return source.kind.has_id_of(wanted.kind);
  });
  if (is_rolled || is_brought || is_born) return {};
  return fmt::format("the biome {} gives {} no weight in {}", text::quote(zone.biome_id()),
                     wanted.kind.id(),
                     wanted.seasons.empty() ? "any season" : calendar[wanted.seasons.front()].id);
}

}  // namespace

Result<Kind> find_kind_during(const Timeline& timeline, std::string_view typed, Interval span) {
  for (auto i = timeline.revision_index(span.start); i <= timeline.revision_index(span.end); ++i) {
    const Kinds& then = timeline.revisions[i].compiled_sky->kinds();
    if (const auto own = then.find_own(text::trim(typed))) return then.of(*own);
  }
  const Kinds& latest = timeline.revisions.back().compiled_sky->kinds();
  return latest.find_typed(typed).map([&](KindChoice choice) { return latest.of(choice); });
}

GameDuration default_search_length(const Calendar& calendar) {
  return std::min(kDefaultYears * calendar.longest_year(), kMaxPageLength);
}

GameDuration max_search_length(const Zone& zone) {
  if (zone.fronts != nullptr) return kMaxPageLength;
  return kMaxPeriods * zone.weather->period_hours * kHour;
}

SearchResult search(const Timeline& timeline, const Zone& zone, const SearchQuery& wanted,
                    Interval within, std::size_t count) {
  SearchResult findings{.searched = within};
  std::optional<Kind> before;
  bool in_match = false;
  std::size_t kept = 0;
  const Interval read{std::max(kFirstMoment, within.start - kInstant), within.end};
  const ResolvedPlace place = asked_place(zone);
  for_each_spell(timeline, place, read, [&](const Spell& spell) {
    in_match = in_match && is_kind_of(wanted.kind, spell.weather.kind);
    if (kept == kMaxSpells || (!in_match && findings.spans.size() == count)) {
      findings.searched.end = spell.span.start;
      return false;
    }
    if (spell.span.start >= within.start &&
        begins_as_wanted(timeline, place, wanted, before, spell)) {
      findings.spans.emplace_back();
      in_match = true;
    }
    if (in_match) {
      findings.spans.back().spells.push_back(spell);
      ++kept;
    }
    before = spell.weather.kind;
    return true;
  });
  if (findings.spans.empty()) findings.hint = explain_absence(timeline, zone, wanted, within);
  return findings;
}

}  // namespace almanac::sky
