#include "shared/weather/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "shared/weather/roll.hpp"

namespace almanac::sky {
namespace {

// Reads one zone's natural weather forward, one period at a time.
class NaturalCursor {
 public:
  explicit NaturalCursor(const Zone& zone) : zone_(zone) {}

  Spell from(GameTime time) {
    const Period period = period_at(zone_, time);
    if (period_ != period) {
      const bool follows = period_ && successor(*period_) == period;
      roll_ = follows ? roll_after(zone_, roll_, period) : roll_in(zone_, period);
      period_ = period;
      const MatchedWeather fall = match_temperature(zone_, period, roll_);
      weather_ = {look_of(fall.state, fall.intensity, *zone_.weather), fall.intensity};
    }
    return {{time, interval_of(zone_, period).end}, weather_};
  }

 private:
  const Zone& zone_;
  std::optional<Period> period_;
  Roll roll_;
  Weather weather_;
};

// Joins pieces of equal weather into whole spells.
class Joiner {
 public:
  explicit Joiner(const std::function<bool(const Spell&)>& visit) : visit_(visit) {}

  bool add(const Spell& piece) {
    if (open_.span.end == piece.span.start && open_.weather == piece.weather &&
        !open_.span.empty()) {
      open_.span.end = piece.span.end;
      return true;
    }
    const bool goes_on = flush();
    open_ = piece;
    return goes_on;
  }

  bool flush() const { return open_.span.empty() || visit_(open_); }

 private:
  const std::function<bool(const Spell&)>& visit_;
  Spell open_;
};

bool walk(const Zone& zone, Interval span, Overrides::Cursor& forced, Joiner& joiner) {
  NaturalCursor natural(zone);
  for (GameTime time = span.start; time < span.end;) {
    const auto [segment, until] = forced.at(time);
    Spell piece = segment == nullptr
                      ? natural.from(time)
                      : Spell{{time, until},
                              {look_of(segment->state, segment->intensity, *zone.weather),
                               segment->intensity, segment->id}};
    time = piece.span.end = std::min({piece.span.end, until, span.end});
    if (!joiner.add(piece)) return false;
  }
  return true;
}

}  // namespace

Timeline Timeline::natural(Seed seed, Calendar calendar, const SkyConfig& rules) {
  Timeline timeline;
  timeline.revise(
      {RevisionId{1}, kFirstMoment, std::make_shared<const CompiledSky>(seed, calendar, rules)});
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
    auto today = latest.try_typed(*typed);
    if (!today) return rules.find_typed(*typed);
    if (&latest == &rules) return std::move(*today);
    if (auto then = rules.find(today->id)) return std::move(*then);
    if (auto namesake = rules.try_typed(*typed)) return std::move(*namesake);
    return refuse(Reason::kUnknownZone, "the zone {} was added to the rules after that moment",
                  text::quote(*typed));
  }
  const auto position = std::get<Position>(place);
  if (!std::isfinite(position.x) || !std::isfinite(position.y)) {
    return refuse(Reason::kBadArgument, "a position must be two finite numbers");
  }
  return rules.zone_at(position);
}

void Timeline::revise(Revision revision) {
  std::erase_if(revisions, [&](const Revision& old) { return old.start >= revision.start; });
  revisions.push_back(std::move(revision));
}

Look look_of(State state, Micro intensity, const WeatherRules& rules) {
  return look_of(state, intensity >= rules.heavy_intensity);
}

void for_each_spell(const Timeline& timeline, const ZoneId& zone, Interval span,
                    const std::function<bool(const Spell&)>& visit) {
  const auto& revisions = timeline.revisions;
  Overrides::Cursor forced(timeline.overrides, zone, span.start);
  Joiner joiner(visit);
  for (auto i = timeline.revision_index(span.start);
       i < revisions.size() && revisions[i].start < span.end; ++i) {
    const auto ruled = revisions[i].compiled_sky->find(zone);
    if (!ruled) continue;
    const GameTime replaced = i + 1 < revisions.size() ? revisions[i + 1].start : kNever;
    const Interval part{std::max(span.start, revisions[i].start), std::min(span.end, replaced)};
    if (!walk(*ruled, part, forced, joiner)) return;
  }
  joiner.flush();
}

std::vector<Spell> spells(const Timeline& timeline, const ZoneId& zone, Interval span) {
  std::vector<Spell> found;
  found.reserve(8);
  for_each_spell(timeline, zone, span, [&](const Spell& spell) {
    found.push_back(spell);
    return true;
  });
  return found;
}

Weather weather_at(const Timeline& timeline, const Zone& zone, GameTime time) {
  return spells(timeline, zone.id, {time, time + kInstant}).at(0).weather;
}

}  // namespace almanac::sky
