#include "shared/sky/timeline/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "shared/base/text/suggest.hpp"
#include "shared/sky/timeline/natural_weather.hpp"
#include "shared/sky/timeline/storms.hpp"
#include "shared/sky/timeline/timeline_cache.hpp"

namespace almanac::sky {
namespace {

constexpr GameDuration kLongestCachedWalk = 16 * kDay;

// Joins pieces of equal weather into whole spells.
class Joiner {
 public:
  explicit Joiner(const VisitSpell& visit) : visit_(visit) {}

  bool add(Spell&& piece) {
    if (open_.span.end == piece.span.start && open_.weather == piece.weather &&
        !open_.span.empty()) {
      open_.span.end = piece.span.end;
      return true;
    }
    const bool goes_on = flush();
    open_ = std::move(piece);
    return goes_on;
  }

  bool flush() const { return open_.span.empty() || visit_(open_); }

 private:
  const VisitSpell& visit_;
  Spell open_;
};

template <class Visit>
bool walk_place(const Timeline& timeline, const ResolvedPlace& place, Interval span, Visit visit) {
  const auto keep = span.length() <= kLongestCachedWalk ? Keep::kBlocks : Keep::kNoBlocks;
  return for_each_revision(timeline, place, span, [&](const Zone& zone, Interval part) {
    NaturalWeather natural(zone, timeline.cache.get(), keep);
    return walk(timeline.overrides, zone, natural, part, visit);
  });
}

}  // namespace

std::shared_ptr<TimelineCache> make_cache(std::size_t max_bytes) {
  return std::make_shared<TimelineCache>(max_bytes);
}

Timeline Timeline::natural(Seed seed, Calendar calendar, const SkyConfig& rules) {
  Timeline timeline;
  timeline.revise({RevisionId{1}, kFirstMoment,
                   std::make_shared<const CompiledSky>(seed, std::move(calendar), rules)});
  return timeline;
}

std::size_t Timeline::revision_index(GameTime time) const {
  const auto later =
      std::ranges::upper_bound(revisions.begin() + 1, revisions.end(), time, {}, &Revision::start);
  return static_cast<std::size_t>(later - revisions.begin()) - 1;
}

Result<Zone> Timeline::locate(const Place& place, GameTime time) const {
  const CompiledSky& rules = rules_at(time);
  if (const auto* typed = std::get_if<std::string>(&place)) {
    // The latest rules come first, because they know a renamed zone by all of its ids.
    const CompiledSky& latest = *revisions.back().compiled_sky;
    if (const NamedPlace* named = latest.find_place(*typed)) return locate(named->location(), time);
    auto today = latest.try_typed(*typed);
    if (!today) return rules.find_typed(*typed);
    if (&latest == &rules) return std::move(*today);
    if (auto then = rules.find(today->id)) return std::move(*then);
    if (auto namesake = rules.try_typed(*typed)) return std::move(*namesake);
    return refuse(Reason::kUnknownZone, "the zone {} was added to the rules after that moment",
                  text::quote(*typed));
  }
  const auto& location = std::get<Location>(place);
  if (!std::isfinite(location.x) || !std::isfinite(location.y)) {
    return refuse(Reason::kBadArgument, "a position must be two finite numbers");
  }
  PlaceDetails details;
  if (const auto& metres = location.altitude_m) {
    if (!std::isfinite(*metres))
      return refuse(Reason::kBadArgument, "an altitude must be a finite number");
    details.altitude = altitude_at(*metres);
  }
  if (!location.biome_id.empty()) {
    const auto biome = find_biome(location.biome_id, time);
    if (!biome) return pass_on(biome);
    details.biome = **biome;
  }
  return rules.zone_at(location.position(), std::move(details));
}

Result<const SharedValue<std::string>*> Timeline::find_biome(std::string_view typed,
                                                             GameTime time) const {
  const CompiledSky& latest = *revisions.back().compiled_sky;
  for (const CompiledSky* rules : {&rules_at(time), &latest}) {
    if (const auto* found = rules->find_biome(typed)) return found;
  }
  std::vector<std::string> ids;
  ids.reserve(latest.biome_ids().size());
  for (const auto& id : latest.biome_ids()) ids.push_back(*id);
  return refuse(Reason::kUnknownName, "no biome is called {}; {}", text::quote(typed),
                text::suggest(typed, ids));
}

bool Timeline::varies_by_cell_since(GameTime time) const {
  for (auto each = revisions.rbegin(); each != revisions.rend(); ++each) {
    if (each->compiled_sky->varies_by_cell()) return true;
    if (each->start <= time) break;
  }
  return false;
}

bool Timeline::has_cells(Interval span) const {
  const GameTime since = span.start - kMaxLookBack;
  if (varies_by_cell_since(since)) return true;
  // The skies of the first method had a cell however far ahead the travel was. They are all in the
  // past, where only an operator can ask for a whole sky.
  return overrides.travels_during({since, kNever}) &&
         (overrides.travels_during({since, span.end}) ||
          rules_at(span.start).weather().method == kFirstMethod);
}

ZoneCell Timeline::zone_cell_at(Position position, Interval span) const {
  const CompiledSky& rules = rules_at(span.start);
  return {rules.zone_list().find_at(position),
          has_cells(span) ? std::optional(Cell::at(position, rules.cell_tiles())) : std::nullopt};
}

std::uint64_t Timeline::fingerprint(const ZoneId& zone, GameTime time) const {
  const Revision& last = revisions[revision_index(time - kInstant)];
  return hash_of(last.compiled_sky->serial(), raw(last.id), ms(last.start)) +
         overrides.fingerprint(zone, time);
}

void Timeline::revise(Revision revision) {
  std::erase_if(revisions, [&](const Revision& old) { return old.start >= revision.start; });
  revisions.push_back(std::move(revision));
}

const Kind& forced_kind(const Kinds& kinds, State state, std::string_view own_kind,
                        Micro intensity) {
  const auto own = own_kind.empty() ? std::nullopt : kinds.find_own(own_kind);
  return kinds.at_intensity(own.value_or(state), intensity);
}

Weather forced_weather(const Kinds& kinds, const OverrideSegment& segment, StormPart cover) {
  if (segment.storm) return storm_weather(kinds, *segment.storm, cover);
  const auto own_kind = segment.own_kind ? std::string_view(*segment.own_kind) : "";
  return {forced_kind(kinds, segment.state, own_kind, segment.intensity),
          segment.intensity,
          segment.id,
          {},
          {},
          segment.given};
}

void for_each_spell(const Timeline& timeline, const ResolvedPlace& place, Interval span,
                    const VisitSpell& visit) {
  Joiner joiner(visit);
  if (walk_place(timeline, place, span,
                 [&](Spell&& piece) { return joiner.add(std::move(piece)); }))
    joiner.flush();
}

void for_each_piece(const Timeline& timeline, const ResolvedPlace& place, Interval span,
                    const VisitSpell& visit) {
  walk_place(timeline, place, span, std::cref(visit));
}

std::vector<Spell> spells(const Timeline& timeline, const ResolvedPlace& place, Interval span) {
  std::vector<Spell> found;
  found.reserve(8);
  for_each_spell(timeline, place, span, [&](const Spell& spell) {
    found.push_back(spell);
    return true;
  });
  return found;
}

Weather weather_at(const Timeline& timeline, const Zone& zone, GameTime time) {
  NaturalWeather natural(zone, timeline.cache.get());
  return weather_at(timeline.overrides, zone, natural, time);
}

}  // namespace almanac::sky
