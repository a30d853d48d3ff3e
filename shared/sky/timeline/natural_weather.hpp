// The weather and the base heat that one revision's rules give a place, with nothing forced. This
// is where a world with fronts and a world without them part ways.
#pragma once

#include "shared/sky/timeline/timeline.hpp"
#include "shared/sky/weather/cell_day.hpp"
#include "shared/sky/weather/roll.hpp"

namespace almanac::sky {

// Belongs to one thread, and must not outlive the zone or the cache.
class NaturalWeather {
 public:
  // A walk over many days that will not be needed again passes no cache, so as not to flush it.
  NaturalWeather(const Zone& zone, TimelineCache* cache) : zone_(zone), cache_(cache) {}

  // A piece of a spell that starts at `time`, which must not decrease from one call to the next.
  Spell from(GameTime time);

  BaseHeat heat_at(GameTime time);

  // The heat just before a season boundary minus the heat just after it.
  Micro heat_jump(GameTime boundary);

  // Under fronts only.
  const CellDay& day_at(GameTime time);

  const ZoneSeason& season_at(GameTime time);

 private:
  MatchedRun rolled(GameTime time);

  const Zone& zone_;
  TimelineCache* cache_;
  EventWeather::Reading events_{.until = kFirstMoment};

  std::optional<SeasonRolls> rolls_;
  std::optional<Period> period_;
  Roll roll_;
  MatchedRun run_;

  std::optional<Cell> cell_;
  std::int64_t day_number_ = -1;
  std::shared_ptr<const CellDay> day_;
};

// Calls visit() with each piece of the weather in `span`, during which the zone's rules hold, until
// it returns false. Returns whether it got to the end.
template <class Visit>
bool walk(const Overrides& overrides, const Zone& zone, NaturalWeather& natural, Interval span,
          Visit visit) {
  const bool may_travel = overrides.travels_during(span);
  Overrides::Cursor forced(overrides, zone.id,
                           may_travel ? std::optional(zone.cell().centre()) : std::nullopt,
                           span.start);
  for (GameTime time = span.start; time < span.end;) {
    const auto [segment, until] = forced.at(time);
    Spell piece = segment == nullptr ? natural.from(time)
                                     : Spell{{time, until}, forced_weather(*zone.kinds, *segment)};
    time = piece.span.end = std::min({piece.span.end, until, span.end});
    if (!visit(std::move(piece))) return false;
  }
  return true;
}

// Calls visit(zone, part) for each revision's part of `span` in which the place's zone exists,
// until it returns false. Returns whether it got to the end.
template <class Visit>
bool for_each_revision(const Timeline& timeline, const ResolvedPlace& place, Interval span,
                       Visit visit) {
  const auto& revisions = timeline.revisions;
  for (auto i = timeline.revision_index(span.start);
       i < revisions.size() && revisions[i].start < span.end; ++i) {
    const auto zone = revisions[i].compiled_sky->find(place);
    const GameTime replaced = i + 1 < revisions.size() ? revisions[i + 1].start : kNever;
    const Interval part{std::max(span.start, revisions[i].start), std::min(span.end, replaced)};
    if (zone && !visit(*zone, part)) return false;
  }
  return true;
}

}  // namespace almanac::sky
