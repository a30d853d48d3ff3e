#include "shared/sky/queries/snow.hpp"

#include "shared/sky/timeline/natural_weather.hpp"

namespace almanac::sky {
namespace {

// The ground is taken to have been bare at the start of a block of days, so many blocks ago. In the
// course of each block, the depth fades to what it would be with the next such start.
constexpr std::int64_t kBlockDays = 64;
constexpr std::int64_t kBlocksBack = 5;
static_assert((kBlocksBack + 1) * kBlockDays * kDay < kMaxLookBack);

constexpr std::int64_t kMillionthsPerStored = 10'000;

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
void add_changes(const Timeline& timeline, const Zone& zone, Interval part, TimelineCache* cache,
                 SnowChanges& changes) {
  const WeatherRules& rules = *zone.weather;
  NaturalWeather natural(zone, cache);
  const Micro precip_mult = natural.season_at(part.start).climate->precip_mult;
  GameTime hour = kNever;
  Micro base_heat;
  walk(timeline.overrides, zone, natural, part, [&](const Spell& piece) {
    const auto& [kind, intensity, forced_by, event] = piece.weather;
    const Micro fall =
        kind.traits().lies ? precip_mm_per_hour(kind, intensity, rules) * precip_mult : Micro();
    for (GameTime time = piece.span.start; time < piece.span.end;) {
      const GameTime end = std::min(piece.span.end, next_whole(time, kHour));
      if (const GameTime middle = time - into(time, kHour) + kHour / 2; hour != middle)
        base_heat = natural.heat_at(hour = middle).sum();
      const Micro warmth =
          std::max(Micro(), to_celsius(base_heat + heat_delta_of(kind, rules), rules));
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

class SnowReader {
 public:
  SnowReader(const Timeline& timeline, const Zone& zone, GameTime time)
      : timeline_(timeline), zone_(zone), cell_(timeline.cell_of(zone, time)) {}

  Micro depth_at(GameTime time) const {
    const std::int64_t day = whole(time, kDay);
    const auto read = [&](const TimelineCache::SnowOfDay& depths) {
      const auto quarter = static_cast<std::size_t>(into(time, kDay) / kQuarter);
      return Micro::from_millionths(depths[quarter] * kMillionthsPerStored);
    };
    const auto key = key_of(day + 1);
    if (const auto known = timeline_.cache->snow_of_days.find(key, read)) return *known;

    const std::int64_t block = day / kBlockDays;
    const std::int64_t next_bare = bare_day_of(block + 1);
    const SnowChanges changes = changes_on(day, timeline_.cache.get());
    auto snow = at_midnight(day, bare_day_of(block), Lane::kPresent);
    const Interval fade{std::max(start_of_day(block * kBlockDays), fades_from()),
                        start_of_day((block + 1) * kBlockDays)};
    const bool fades = fade.start < start_of_day(day + 1) && snow.proven_from < next_bare;
    auto younger = fades ? at_midnight(day, next_bare, Lane::kNext) : snow;
    TimelineCache::SnowOfDay depths{};
    for (std::size_t quarter = 0; quarter < depths.size(); ++quarter) {
      const GameTime start = start_of_day(day) + static_cast<int>(quarter) * kQuarter;
      Micro depth = snow.depth_cm;
      if (fades && start > fade.start)
        depth +=
            (younger.depth_cm - depth).scaled((start - fade.start).count(), fade.length().count());
      depths[quarter] = static_cast<std::uint16_t>(depth.millionths() / kMillionthsPerStored);
      for (SnowAtMidnight* each : {&snow, &younger})
        each->depth_cm = on_the_ground(each->depth_cm + changes[quarter]);
    }
    timeline_.cache->snow_at_midnight.put(key, snow);
    if (fades) timeline_.cache->snow_at_midnight.put(key_of(day + 1, Lane::kNext), younger);
    timeline_.cache->snow_of_days.put(key, depths);
    return read(depths);
  }

 private:
  // Which of the two bare days a depth is worked out from.
  enum class Lane : std::uint8_t { kPresent, kNext };

  static std::int64_t bare_day_of(std::int64_t block) {
    return std::max<std::int64_t>(0, block - kBlocksBack) * kBlockDays;
  }

  // The first method has no fade, and a world's methods never go back.
  GameTime fades_from() const {
    const auto first = std::ranges::partition_point(timeline_.revisions, [](const Revision& each) {
      return each.compiled_sky->weather().method == kFirstMethod;
    });
    return first == timeline_.revisions.end() ? kNever : first->start;
  }

  // For what depends on the weather before that day.
  TimelineCache::Key key_of(std::int64_t day, Lane lane = Lane::kPresent) const {
    return {zone_.hash.name_hash(), cell_.value_or(TimelineCache::Key().cell), day,
            timeline_.fingerprint(zone_.id, start_of_day(day)) + raw(lane)};
  }

  SnowChanges changes_on(std::int64_t day, TimelineCache* cache) const {
    const ResolvedPlace place(zone_.id, cell_ ? std::optional(cell_->centre()) : std::nullopt);
    SnowChanges changes;
    for_each_revision(timeline_, place, {start_of_day(day), start_of_day(day + 1)},
                      [&](const Zone& zone, Interval part) {
                        add_changes(timeline_, zone, part, cache, changes);
                        return true;
                      });
    return changes;
  }

  // Works backward, and stops at a known depth, or once every earlier depth would lead to the same.
  SnowAtMidnight at_midnight(std::int64_t day, std::int64_t bare, Lane lane) const {
    auto& midnights = timeline_.cache->snow_at_midnight;
    SnowStep since;
    SnowAtMidnight found{.proven_from = day};
    for (; found.proven_from > bare && since.least != since.most; --found.proven_from) {
      const auto known = midnights.find(key_of(found.proven_from, lane));
      if (known && known->proven_from >= bare && (known->is_sure || known->proven_from == bare)) {
        found = *known;
        break;
      }
      since = since.after(step_of(changes_on(found.proven_from - 1, nullptr)));
    }
    found.is_sure = found.is_sure || since.least == since.most;
    found.depth_cm = since(found.depth_cm);
    midnights.put(key_of(day, lane), found);
    return found;
  }

  const Timeline& timeline_;
  const Zone& zone_;
  const std::optional<Cell> cell_;
};

}  // namespace

Micro snow_depth_cm(const Timeline& timeline, const Zone& zone, GameTime time) {
  return SnowReader(timeline, zone, time).depth_at(time);
}

}  // namespace almanac::sky
