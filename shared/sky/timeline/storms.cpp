#include "shared/sky/timeline/storms.hpp"

#include "shared/sky/timeline/natural_weather.hpp"
#include "shared/sky/timeline/timeline_cache.hpp"
#include "shared/sky/weather/tracks.hpp"

namespace almanac::sky {
namespace {

// A cyclone tries this many places and moments for its birth, and is not born if none suits.
constexpr std::int64_t kBirthTries = 256;

struct Birth {
  GameTime time;
  Position point;
};

std::optional<Birth> try_birth(const CompiledSky& rules, TimelineCache& cache,
                               const CycloneSource& source, std::int64_t number,
                               std::int64_t attempt) {
  const KeyedHash& hash = source.hash;
  const std::int64_t index = number * kBirthTries + attempt;
  const GameTime time = source.births.time_of(number, hash.fraction(Purpose::kBirthTime, index));
  const auto& zones = source.born_in;
  const ZoneNumber home = zones.empty()
                              ? ZoneNumber::kUnzoned
                              : zones[hash.draw(Purpose::kBirthZone, index) % zones.size()];
  const Rect area = rules.bounds_of(home);
  const Position point{
      (Micro(area.x) + Micro(area.width) * hash.fraction(Purpose::kBirthX, index)).value(),
      (Micro(area.y) + Micro(area.height) * hash.fraction(Purpose::kBirthY, index)).value()};
  if (!zones.empty() && rules.zone_list().find_at(point) != home) return std::nullopt;
  if (source.born_under && time >= kFirstMoment && time != kNever) {
    const Zone zone = rules.zone_at(point);
    const auto [kind, intensity] = NaturalWeather(zone, &cache, Keep::kNoBlocks).picked_at(time);
    if (!rules.kinds().of(kind).has_id_of(*source.born_under)) return std::nullopt;
  }
  return Birth{time, point};
}

std::shared_ptr<const Storm> born(const CompiledSky& rules, const CycloneSource& source,
                                  std::int64_t number, Birth birth) {
  const CycloneRules& own = source.rules;
  const auto drawn = [&](std::int64_t which, double least, double most) {
    return Micro(least) +
           Micro(most - least) * source.hash.fraction(Purpose::kCourse, 4 * number + which);
  };
  const Micro speed = own.speed_tiles_per_hour.value_or(usual_cyclone_speed(rules.weather()));
  Cyclone cyclone = plot(
      rules,
      {.name = source.names[static_cast<std::size_t>(floor_mod(number, std::ssize(source.names)))],
       .start = birth.point,
       .radius = own.radius_tiles,
       .eye = own.eye_tiles,
       .peak_mps = own.wind_mps,
       .life = own.life(),
       .toward_deg = Micro(rules.weather().wind_from_deg) + drawn(0, 155, 205),
       .turn_deg = drawn(1, 50, 130),
       .speed_tiles_per_hour = speed * drawn(2, 0.8, 1.2),
       .growth = drawn(3, 0.2, 0.4),
       .sea = source.born_in});
  return std::make_shared<const Storm>(
      SharedValue(std::move(cyclone)), Interval{birth.time, birth.time + own.life()},
      Storm::Origin{fmt::format("{}-{}", own.id, number), source.kind.state(),
                    source.kind.is_own() ? source.kind.id() : ""});
}

void add_storms(const CompiledSky& rules, TimelineCache& cache, const CycloneSource& source,
                Interval span, StormList& storms) {
  const Interval births{std::max(kFirstMoment, span.start - source.rules.life() + kInstant),
                        span.end};
  const std::int64_t last = source.births.number_at(births.end);
  for (std::int64_t number = source.births.number_at(births.start); number <= last; ++number) {
    std::optional<Birth> birth;
    for (std::int64_t attempt = 0; !birth && attempt < kBirthTries; ++attempt)
      birth = try_birth(rules, cache, source, number, attempt);
    if (birth && births.contains(birth->time))
      storms.push_back(born(rules, source, number, *birth));
  }
}

void put_narrowest_last(StormList& storms) {
  std::ranges::stable_sort(storms, [](const auto& one, const auto& other) {
    return std::tuple(other->cyclone().radius, one->span().start, one->origin().sent_as) <
           std::tuple(one->cyclone().radius, other->span().start, other->origin().sent_as);
  });
}

}  // namespace

std::shared_ptr<const StormList> natural_storms_around(const CompiledSky& rules,
                                                       TimelineCache& cache, GameTime time) {
  const StormCache::Key key{rules.serial(), whole(time, kStormStretch)};
  if (auto known = cache.storms.find(key)) return known;
  const GameTime start = time - into(time, kStormStretch);
  auto storms = std::make_shared<StormList>();
  for (const CycloneSource& source : rules.cyclones())
    add_storms(rules, cache, source, {start, start + kStormStretch}, *storms);
  put_narrowest_last(*storms);
  cache.storms.put(key, storms);
  return storms;
}

StormList storms_during(const CompiledSky& rules, const Overrides& overrides, TimelineCache& cache,
                        Interval span) {
  StormList found = overrides.storms_during(span);
  for (GameTime time = span.start; !rules.cyclones().empty() && time < span.end;
       time = next_whole(time, kStormStretch)) {
    const auto around = natural_storms_around(rules, cache, time);
    for (const auto& storm : *around) {
      const auto [birth, death] = storm->span();
      if (birth < span.end && (time == span.start ? death > time : birth >= time))
        found.push_back(storm);
    }
  }
  if (found.size() > 1) put_narrowest_last(found);
  return found;
}

std::vector<Rect> storm_areas(const Timeline& timeline, GameTime time) {
  const GameTime hour = time - into(time, kHour);
  const Interval span{std::max(kFirstMoment, hour - kUsualWindRise), hour + kHour};
  std::vector<Rect> areas;
  for (const auto& storm :
       storms_during(timeline.rules_at(time), timeline.overrides, *timeline.cache, span))
    areas.push_back(storm->reach_during(span));
  return areas;
}

Weather storm_weather(const Kinds& kinds, const Storm& storm, StormPart cover) {
  const Storm::Origin& origin = storm.origin();
  Weather weather{.forced_by = origin.sent_as, .storm = storm.name()};
  if (cover >= StormPart::kLightest) {
    weather.intensity = origin.intensity.scaled(raw(cover) - raw(StormPart::kLightest) + 1, 4);
    weather.kind = forced_kind(kinds, origin.state, origin.own_kind, weather.intensity);
  } else {
    weather.intensity = Micro(0.875);
    weather.kind = kinds.of(cover == StormPart::kEye ? State::kClear : State::kCloudy);
  }
  return weather;
}

}  // namespace almanac::sky
