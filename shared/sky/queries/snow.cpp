#include "shared/sky/queries/snow.hpp"

#include "shared/sky/timeline/natural_weather.hpp"
#include "shared/sky/timeline/timeline_cache.hpp"

namespace almanac::sky {
namespace {

// The ground is taken to have been bare at the start of an era of days, so many eras ago. In the
// course of each era, the depth fades to what it would be with the next such start.
constexpr std::int64_t kEraDays = 64;
constexpr std::int64_t kErasBack = 5;
static_assert((kErasBack + 1) * kEraDays * kDay < kMaxLookBack);

constexpr std::int64_t kMillionthsPerStored = 10'000;
constexpr std::int64_t kBlocksPerDay = kDay / kJitterSpacing;

// How many consecutive days' midnights a place keeps in the cache. Those that time has passed
// through are few, so that memory does not grow as it passes. Those that a walk back has found are
// many, so that questions all over a place's past do not each walk back to bare ground.
enum class Midnights : std::int64_t { kPassed = 8, kWalkedTo = 512 };

// Blocks are larger, and there are too many cells to keep as many for each.
constexpr std::int64_t kBlocksKeptByZone = raw(Midnights::kWalkedTo) * kBlocksPerDay;
constexpr std::int64_t kBlocksKeptByCell = 2;

// What each quarter of an hour adds or melts.
using SnowChanges = std::array<Micro, kQuartersPerDay>;

Micro on_the_ground(Micro depth) { return std::clamp(depth, Micro(), kMaxSnowCm); }

// What a stretch of time does to any depth: it adds `shift`, and leaves it between two limits.
struct SnowStep {
  Micro shift;
  Micro least;
  Micro most = kMaxSnowCm;

  Micro operator()(Micro depth) const { return std::clamp(depth + shift, least, most); }

  SnowStep after(const SnowStep& earlier) const {
    return {shift + earlier.shift, (*this)(earlier.least), (*this)(earlier.most)};
  }
};

SnowStep step_of(const SnowChanges& changes) {
  SnowStep step;
  for (const Micro change : changes)
    step = {step.shift + change, on_the_ground(step.least + change),
            on_the_ground(step.most + change)};
  return step;
}

// Adds what one revision's weather does during `part` of a day.
[[gnu::flatten]] void add_changes(const Timeline& timeline, const Zone& zone,
                                  NaturalWeather& natural, Interval part, SnowChanges& changes) {
  const WeatherRules& rules = *zone.weather;
  const SeasonClimate& climate = *natural.season_at(part.start).climate;
  GameTime hour = kNever;
  Micro base_heat;
  walk(timeline.overrides, zone, natural, part, [&](const Spell& piece) {
    const Kind& kind = piece.weather.kind;
    const auto given_c = piece.weather.figure(&GivenFigures::temperature_c);
    const Micro fall = kind.traits().lies
                           ? zone.precip_mm_per_hour(kind, piece.weather.intensity, climate)
                           : Micro();
    for (GameTime time = piece.span.start; time < piece.span.end;) {
      const GameTime end = std::min(piece.span.end, next_whole(time, kHour));
      if (const GameTime middle = time - into(time, kHour) + kHour / 2; hour != middle)
        base_heat = natural.heat_at(hour = middle).sum();
      const Micro warmth = std::max(
          Micro(), given_c.value_or(to_celsius(base_heat + heat_delta_of(kind, rules), rules)));
      const Micro per_day = fall.scaled(kDay / kHour, 1) - rules.snow_melt_cm * warmth;
      while (time < end) {
        const GameTime until = std::min(end, next_whole(time, kQuarter));
        changes[static_cast<std::size_t>(into(time, kDay) / kQuarter)] +=
            per_day.scaled((until - time).count(), kDay.count());
        time = until;
      }
    }
    return true;
  });
}

Micro depth_of(LyingSnow snow) { return Micro::from_millionths(snow.millionths_cm); }

void set_depth(LyingSnow& snow, Micro depth) {
  snow.millionths_cm = static_cast<std::uint32_t>(depth.millionths()) & INT32_MAX;
}

Micro depth_in(const SnowBlock& block, GameTime time) {
  const auto quarter = static_cast<std::size_t>(into(time, kJitterSpacing) / kQuarter);
  return Micro::from_millionths(block.hundredths_cm[quarter] * kMillionthsPerStored);
}

// For what depends on the weather before `end`. Each set of details has a variant of it.
CacheSeries series_of(const Timeline& timeline, const Zone& zone, Cell cell, std::int64_t slot,
                      GameTime end) {
  return {hash_of(zone.hash.name_hash(), cell.tiles, slot),
          hash_of(timeline.fingerprint(zone.id, end), ms(end))};
}

CacheSeries block_series(const Timeline& timeline, const Zone& zone, Cell cell,
                         std::int64_t block) {
  const std::int64_t kept = cell == CacheSeries::kNoCell ? kBlocksKeptByZone : kBlocksKeptByCell;
  return series_of(timeline, zone, cell, block % kept, kFirstMoment + (block + 1) * kJitterSpacing);
}

class SnowReader {
 public:
  // `fields`, if there are any, are those of the zone's rules.
  SnowReader(const Timeline& timeline, const Zone& zone, Cell cell,
             Fronts::Reader* fields = nullptr)
      : timeline_(timeline), cache_(*timeline.cache), zone_(zone), cell_(cell), fields_(fields) {}

  // It steps forward from the block before, or else from midnight.
  SnowBlock block(std::int64_t number) {
    if (const auto known = cache_.snow_blocks.find(key_of_block(number))) return *known;
    const std::int64_t day = number / kBlocksPerDay;
    const auto before = number == day * kBlocksPerDay
                            ? std::nullopt
                            : cache_.snow_blocks.find(key_of_block(number - 1));
    SnowBlock found{.at_end = before ? before->at_end : both_at_midnight(day)};
    const GameTime end = kFirstMoment + (number + 1) * kJitterSpacing;
    step(found, {before ? end - kJitterSpacing : start_of_day(day), end});
    cache_.snow_blocks.put(key_of_block(number), found);
    if (end == start_of_day(day + 1)) {
      const auto [older, younger] = found.at_end;
      cache_.snow_at_midnight.put(key_of_midnight(day + 1, Lane::kOlder, Midnights::kPassed),
                                  older);
      if (younger.proven_from != older.proven_from)
        cache_.snow_at_midnight.put(key_of_midnight(day + 1, Lane::kYounger, Midnights::kPassed),
                                    younger);
    }
    return found;
  }

 private:
  // Which of the two bare days a depth is worked out from.
  enum class Lane : std::uint8_t { kOlder, kYounger };

  static std::int64_t bare_day_of(std::int64_t era) {
    return std::max<std::int64_t>(0, era - kErasBack) * kEraDays;
  }

  // The first method has no fade, and a world's methods never go back.
  GameTime fades_from() const {
    const auto first = std::ranges::partition_point(timeline_.revisions, [](const Revision& each) {
      return each.compiled_sky->weather().method == kFirstMethod;
    });
    return first == timeline_.revisions.end() ? kNever : first->start;
  }

  CacheKey key_of_block(std::int64_t number) const {
    return block_series(timeline_, zone_, cell_, number).variant(details_).at(cell_);
  }
  CacheKey key_of_midnight(std::int64_t day, Lane lane, Midnights kept) const {
    const std::int64_t slot = 2 * (raw(kept) + day % raw(kept)) + raw(lane);
    return series_of(timeline_, zone_, cell_, slot, start_of_day(day)).variant(details_).at(cell_);
  }

  // Takes the snow from the start of `span` to its end, and notes its last block's depths.
  void step(SnowBlock& block, Interval span) {
    const SnowChanges changes = changes_in(span);
    const std::int64_t era = whole(span.start, kDay) / kEraDays;
    const Interval fade{std::max(start_of_day(era * kEraDays), fades_from()),
                        start_of_day((era + 1) * kEraDays)};
    Micro older = depth_of(block.at_end[0]);
    Micro younger = depth_of(block.at_end[1]);
    auto quarter = static_cast<std::size_t>(into(span.start, kDay) / kQuarter);
    for (GameTime start = span.start; start < span.end; start += kQuarter, ++quarter) {
      const Micro depth =
          older != younger && start > fade.start
              ? between(older, younger, (start - fade.start).count(), fade.length().count())
              : older;
      block.hundredths_cm[quarter % kQuartersPerKnot] =
          static_cast<std::uint16_t>(depth.millionths() / kMillionthsPerStored);
      older = on_the_ground(older + changes[quarter]);
      younger = on_the_ground(younger + changes[quarter]);
    }
    set_depth(block.at_end[0], older);
    set_depth(block.at_end[1], younger);
  }

  // `span` lies within one day.
  SnowChanges changes_in(Interval span) {
    const ResolvedPlace place =
        zone_.place(cell_ == CacheSeries::kNoCell ? std::nullopt : std::optional(cell_.centre()));
    SnowChanges changes;
    for_each_revision(timeline_, place, span, [&](const Zone& zone, Interval part) {
      if (!then_ || then_->compiled_sky != zone.compiled_sky) {
        natural_.emplace(then_.emplace(zone), &cache_, Keep::kNoBlocks);
        if (fields_ != nullptr && zone.compiled_sky == zone_.compiled_sky)
          natural_->borrow(*fields_);
      }
      add_changes(timeline_, *then_, *natural_, part, changes);
      return true;
    });
    return changes;
  }

  std::array<LyingSnow, 2> both_at_midnight(std::int64_t day) {
    const LyingSnow older = at_midnight(day, bare_day_of(day / kEraDays), Lane::kOlder);
    const std::int64_t later = bare_day_of(day / kEraDays + 1);
    return {older, older.proven_from < later ? at_midnight(day, later, Lane::kYounger) : older};
  }

  std::optional<LyingSnow> known_at_midnight(std::int64_t day, std::int64_t bare, Lane lane) const {
    for (const Midnights kept : {Midnights::kPassed, Midnights::kWalkedTo}) {
      const auto known = cache_.snow_at_midnight.find(key_of_midnight(day, lane, kept));
      if (known && known->proven_from >= bare && (known->is_sure || known->proven_from == bare))
        return known;
    }
    return std::nullopt;
  }

  // Works backward, and stops at a known depth, or once every earlier depth would lead to the same.
  LyingSnow at_midnight(std::int64_t day, std::int64_t bare, Lane lane) {
    SnowStep since;
    LyingSnow found{.proven_from = static_cast<std::uint32_t>(day)};
    for (; found.proven_from > bare && since.least != since.most; --found.proven_from) {
      const std::int64_t reached = found.proven_from;
      if (const auto known = known_at_midnight(reached, bare, lane)) {
        if (reached == day) return *known;
        found = *known;
        break;
      }
      since = since.after(step_of(changes_in({start_of_day(reached - 1), start_of_day(reached)})));
    }
    if (since.least == since.most) found.is_sure = 1;
    set_depth(found, since(depth_of(found)));
    cache_.snow_at_midnight.put(key_of_midnight(day, lane, Midnights::kWalkedTo), found);
    return found;
  }

  const Timeline& timeline_;
  TimelineCache& cache_;
  const Zone& zone_;
  const Cell cell_;
  const std::uint64_t details_ = zone_.details.fingerprint();
  Fronts::Reader* fields_;
  std::optional<Zone> then_;  // under the rules of the time that was last read
  std::optional<NaturalWeather> natural_;
};

}  // namespace

Micro snow_depth_cm(const Timeline& timeline, const Zone& zone, GameTime time) {
  const Cell cell = timeline.cell_of(zone, time).value_or(CacheSeries::kNoCell);
  return depth_in(SnowReader(timeline, zone, cell).block(whole(time, kJitterSpacing)), time);
}

void SnowGauge::read(const Sites& sites, std::span<float> depths_cm) {
  const std::span zones = sites.zones;
  const std::span cells = sites.cells;
  const std::int64_t block = whole(time_, kJitterSpacing);
  const std::int64_t turn = whole(time_, kQuarter) % kQuartersPerKnot;
  const auto cell_at = [&](std::size_t i) { return has_cells_ ? cells[i] : CacheSeries::kNoCell; };
  const auto work_out = [&](std::size_t i, std::int64_t number) {
    const Zone zone = sites.zone(rules_, i);
    if (!fields_ && zone.fronts != nullptr) fields_.emplace(*zone.fronts, zones.size());
    return SnowReader(timeline_, zone, cell_at(i), fields_ ? &*fields_ : nullptr).block(number);
  };
  ConcurrentCache<SnowBlock>::Batch batch;
  for (std::size_t first = 0; first < zones.size(); first += batch.kSize) {
    const std::size_t count = std::min(batch.kSize, zones.size() - first);
    for (std::size_t i = first; i < first + count; ++i) {
      CacheSeries& series = series_[raw(zones[i])];
      if (series.name == 0)
        series = block_series(timeline_, sites.zone(rules_, i), cell_at(i), block);
      batch.keys[i - first] =
          series.variant(sites.has_details() ? sites.details(i).fingerprint() : 0).at(cell_at(i));
    }
    timeline_.cache->snow_blocks.find_all(batch, count);
    for (std::size_t i = first; i < first + count; ++i) {
      SnowBlock& found = batch.values[i - first];
      if (!batch.is_found[i - first]) found = work_out(i, block);
      depths_cm[i] = static_cast<float>(depth_in(found, time_).value());
      // Cells take turns to work out the next block, so that no one frame pays for them all.
      if (floor_mod(std::int64_t{cells[i].column} + cells[i].row, kQuartersPerKnot) == turn)
        work_out(i, block + 1);
    }
  }
}

}  // namespace almanac::sky
