// The weather and the base heat that one revision's rules give a place, with nothing forced. This
// is where a world with fronts and a world without them part ways.
#pragma once

#include "shared/sky/timeline/timeline.hpp"
#include "shared/sky/weather/cell_weather.hpp"
#include "shared/sky/weather/roll.hpp"

namespace almanac::sky {

// A walk over many days that will not be needed again leaves them out of the cache.
enum class Keep : std::uint8_t { kBlocks, kNoBlocks };

// Belongs to one thread, and must not outlive the zone or the cache.
class NaturalWeather {
 public:
  NaturalWeather(const Zone& zone, TimelineCache* cache, Keep keep = Keep::kBlocks)
      : zone_(zone), cache_(*cache), keep_(keep) {}

  NaturalWeather(const NaturalWeather&) = delete;
  NaturalWeather& operator=(const NaturalWeather&) = delete;

  // A piece of a spell that starts at `time`. It is quickest if times do not decrease.
  Spell from(GameTime time);

  // What the roll or the fronts give, where events and cyclones would hide it.
  MatchedWeather picked_at(GameTime time);

  // For a zone that stands in for others: where cyclones are read, if anywhere.
  void read_storms_at(std::optional<Position> point) {
    has_storms_ = has_storms_ && point;
    storm_point_ = point;
  }

  BaseHeat heat_at(GameTime time);

  // The heat just before a season boundary minus the heat just after it.
  Micro heat_jump(GameTime boundary);

  const ZoneSeason& season_at(GameTime time);

  // The rest are for fronts only.
  FrontPlace place_at(GameTime time) { return {zone_, cell(), mix(), block_at(time).jitter}; }
  const ClimateMix& mix();
  Fronts::Reader& fields() {
    if (fields_ == nullptr) fields_ = &own_fields_.emplace(*zone_.fronts);
    return *fields_;
  }

  // Gives it the weather of the quarters up to `last`, in place of the cell's own.
  void recall(Trail trail, int length, std::int64_t last);

  // Works out one quarter, where from() would work out six hours.
  void read_only(GameTime time);

  // Has it use another's fields, which may know the lattice already. They must outlive it.
  void borrow(Fronts::Reader& fields) { fields_ = &fields; }

 private:
  void read_storms(GameTime time);
  MatchedRun rolled(GameTime time);
  MatchedRun under_fronts(GameTime time);
  const CellBlock& block_at(GameTime time);
  const SeasonSpan& span_at(GameTime time);
  Cell cell() { return cell_ ? *cell_ : cell_.emplace(zone_.cell()); }

  const Zone& zone_;
  TimelineCache& cache_;
  const Keep keep_;
  GameTime latest_ = kFirstMoment;
  EventWeather::Reading events_{.until = kFirstMoment};

  bool has_storms_ = !zone_.compiled_sky->cyclones().empty();
  std::optional<Position> storm_point_;
  std::shared_ptr<const StormList> storms_;
  std::int64_t storm_stretch_ = -1;
  const Storm* storm_ = nullptr;  // the one that covers the place
  Storm::Reading cover_;

  std::optional<SeasonRolls> rolls_;
  std::optional<Period> period_;
  Roll roll_;
  MatchedRun run_;

  std::optional<Cell> cell_;
  std::optional<ClimateMix> mix_;
  std::optional<Fronts::Reader> own_fields_;
  Fronts::Reader* fields_ = nullptr;
  SeasonSpan season_;
  std::int64_t block_number_ = -1;
  std::optional<CellBlock> block_;
  std::array<WeatherCode, Trail::kMaxQuarters> recalled_;
  std::span<const WeatherCode> codes_;  // in one of those two
  std::int64_t first_quarter_ = 0;
};

// Calls visit() with each piece of the weather in `span`, during which the zone's rules hold, until
// it returns false. Returns whether it got to the end.
template <class Visit>
bool walk(Overrides::Cursor& forced, const Kinds& kinds, NaturalWeather& natural, Interval span,
          Visit visit) {
  for (GameTime time = span.start; time < span.end;) {
    const auto [segment, until, cover] = forced.at(time);
    Spell piece = segment == nullptr ? natural.from(time)
                                     : Spell{{time, until}, forced_weather(kinds, *segment, cover)};
    time = piece.span.end = std::min({piece.span.end, until, span.end});
    if (!visit(std::move(piece))) return false;
  }
  return true;
}

template <class Visit>
bool walk(const Overrides& overrides, const Zone& zone, NaturalWeather& natural, Interval span,
          Visit visit) {
  const bool may_travel = overrides.travels_during(span);
  Overrides::Cursor forced(overrides, zone.id,
                           may_travel ? std::optional(zone.cell().centre()) : std::nullopt,
                           span.start);
  return walk(forced, *zone.kinds, natural, span, visit);
}

Weather weather_at(const Overrides& overrides, const Zone& zone, NaturalWeather& natural,
                   GameTime time);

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
