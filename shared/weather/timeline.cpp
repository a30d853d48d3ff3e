#include "shared/weather/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "shared/weather/roll.hpp"

namespace almanac::sky {
namespace {

// Reads forward through the weather that one zone's rules give: its events', or else its rolls.
class NaturalCursor {
 public:
  explicit NaturalCursor(const Zone& zone) : zone_(zone) {}

  Spell from(GameTime time) {
    if (time >= events_.until) events_ = zone_.event_weather->at(zone_.number, time);
    if (const auto* event = events_.winner)
      return {{time, events_.until}, {event->kind, event->intensity, {}, event->id}};
    const Period period = period_at(zone_, time);
    if (period_ != period) {
      if (!rolls_ || time >= rolls_->season().span.end) rolls_.emplace(zone_, time);
      const bool follows = period_ && successor(*period_) == period;
      roll_ = follows ? rolls_->roll_after(roll_, period) : rolls_->roll_in(period);
      period_ = period;
      fall_ = rolls_->match_temperature(period, roll_);
    }
    return {{time, std::min(events_.until, interval_of(zone_, period).end)},
            {zone_.kinds->at_intensity(fall_.kind, fall_.intensity), fall_.intensity}};
  }

 private:
  const Zone& zone_;
  EventWeather::Reading events_{.until = kFirstMoment};
  std::optional<SeasonRolls> rolls_;
  std::optional<Period> period_;
  Roll roll_;
  MatchedWeather fall_;
};

// Joins pieces of equal weather into whole spells.
class Joiner {
 public:
  explicit Joiner(const std::function<bool(const Spell&)>& visit) : visit_(visit) {}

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
  const std::function<bool(const Spell&)>& visit_;
  Spell open_;
};

Weather forced_weather(const Zone& zone, const OverrideSegment& segment) {
  const auto own_kind = segment.own_kind ? std::string_view(*segment.own_kind) : "";
  return {forced_kind(*zone.kinds, segment.state, own_kind, segment.intensity), segment.intensity,
          segment.id};
}

bool walk(const Zone& zone, Interval span, Overrides::Cursor& forced, Joiner& joiner) {
  NaturalCursor natural(zone);
  for (GameTime time = span.start; time < span.end;) {
    const auto [segment, until] = forced.at(time);
    Spell piece = segment == nullptr ? natural.from(time)
                                     : Spell{{time, until}, forced_weather(zone, *segment)};
    time = piece.span.end = std::min({piece.span.end, until, span.end});
    if (!joiner.add(std::move(piece))) return false;
  }
  return true;
}

}  // namespace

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

const Kind& forced_kind(const Kinds& kinds, State state, std::string_view own_kind,
                        Micro intensity) {
  const auto own = own_kind.empty() ? std::nullopt : kinds.find_own(own_kind);
  return kinds.at_intensity(own.value_or(state), intensity);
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
