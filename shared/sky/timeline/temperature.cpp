#include "shared/sky/timeline/temperature.hpp"

#include "shared/sky/timeline/natural_weather.hpp"
#include "shared/sky/timeline/timeline_cache.hpp"

namespace almanac::sky {
namespace {

void add_up(Temperature& terms, const WeatherRules& rules) {
  terms.heat = terms.base.sum() + terms.state_delta + terms.season_fade + terms.reload_fade;
  terms.celsius = to_celsius(terms.heat, rules);
  terms.band = band_of(terms.heat, rules);
}

// The temperature with no reload fade, as if the zone's rules had always been in force.
Temperature settled(const Timeline& timeline, const Zone& zone, const RecentWeather& recent) {
  const WeatherRules& rules = *zone.weather;
  const GameTime time = recent.time();
  NaturalWeather natural(zone, timeline.cache.get());
  Temperature terms{.base = natural.heat_at(time), .state_delta = state_delta(recent, rules)};
  if (const GameTime boundary = natural.season_at(time).span.start;
      is_fading(boundary, time, rules))
    terms.season_fade = faded(natural.heat_jump(boundary), time - boundary, rules);
  add_up(terms, rules);
  return terms;
}

// Whether the jump at the start of a revision is still fading at `time`.
bool still_fades(const Timeline& timeline, const ZoneId& id, std::size_t index, GameTime time) {
  const Revision& revision = timeline.revisions[index];
  return is_fading(revision.start, time, revision.compiled_sky->weather()) &&
         timeline.revisions[index - 1].compiled_sky->find(id);
}

// The jump in temperature at the start of a revision. It is in degrees, since a reload may change
// the scale of heat. A revision that starts during an earlier fade continues from the partly faded
// temperature.
Micro jump_at(const Timeline& timeline, const Zone& zone, std::size_t last) {
  const auto& revisions = timeline.revisions;
  const ResolvedPlace place = timeline.place_of(zone, revisions[last].start);
  const Cell cell = timeline.cell_of(zone, revisions[last].start).value_or(CacheSeries::kNoCell);
  const CacheKey key =
      CacheSeries(hash_of(zone.hash.name_hash(), cell.tiles, zone.details.fingerprint()), 0)
          .at(cell);
  const auto known = timeline.cache->jumps.find(key);
  const auto is_known = [&](std::size_t i) { return known && known->revision == revisions[i].id; };
  if (known && is_known(last)) return known->celsius;
  auto first = last;
  while (!is_known(first) && still_fades(timeline, zone.id, first - 1, revisions[first].start))
    --first;

  const auto rules_of = [&](std::size_t i) -> auto& {
    return revisions[i].compiled_sky->weather();
  };
  GameTime earliest = revisions[first].start - blend_time(rules_of(first - 1));
  for (auto i = first; i <= last; ++i)
    earliest = std::min(earliest, revisions[i].start - blend_time(rules_of(i)));
  const RecentWeather weather(timeline, zone, revisions[last].start,
                              revisions[last].start - earliest);
  const auto celsius_under = [&](std::size_t i, GameTime time) {
    return settled(timeline, revisions[i].compiled_sky->find(place).value_or(zone),
                   weather.as_of(time, blend_time(rules_of(i))))
        .celsius;
  };
  const auto step_at = [&](std::size_t i) {
    return celsius_under(i - 1, revisions[i].start) - celsius_under(i, revisions[i].start);
  };

  Micro jump = known && is_known(first) ? known->celsius : step_at(first);
  for (auto i = first + 1; i <= last; ++i)
    jump = step_at(i) + faded(jump, revisions[i].start - revisions[i - 1].start, rules_of(i - 1));
  // With no blend, the jump depends on the weather at that very instant, which may yet be forced.
  if (rules_of(last - 1).blend_minutes > 0)
    timeline.cache->jumps.put(key, {revisions[last].id, jump});
  return jump;
}

}  // namespace

Micro faded(Micro jump, GameDuration since, const WeatherRules& rules) {
  const auto blend = blend_time(rules);
  return since < blend ? jump.scaled((blend - since).count(), blend.count()) : Micro();
}

Micro state_delta(const RecentWeather& recent, const WeatherRules& rules) {
  return recent.mean(blend_time(rules),
                     [&](const Weather& weather) { return heat_delta_of(weather.kind, rules); });
}

Temperature temperature_at(const Timeline& timeline, const Zone& zone, GameTime time) {
  return temperature_at(timeline, zone,
                        RecentWeather(timeline, zone, time, blend_time(*zone.weather)));
}

Temperature temperature_at(const Timeline& timeline, const Zone& zone,
                           const RecentWeather& recent) {
  Temperature terms = settled(timeline, zone, recent);
  const auto index = timeline.revision_index(recent.time());
  const WeatherRules& rules = *zone.weather;
  if (still_fades(timeline, zone.id, index, recent.time())) {
    const Micro fade = faded(jump_at(timeline, zone, index),
                             recent.time() - timeline.revisions[index].start, rules);
    terms.reload_fade = fade.scaled(Micro::kPerUnit, rules.degrees_per_heat.millionths());
    add_up(terms, rules);
  }
  if (const GivenWarmth given(recent, rules); !given.empty()) {
    const Micro natural = terms.heat;
    given.apply(terms.heat, terms.celsius, rules);
    terms.given = terms.heat - natural;
    terms.band = band_of(terms.heat, rules);
  }
  return terms;
}

GivenWarmth::GivenWarmth(const RecentWeather& recent, const WeatherRules& rules)
    : window_(std::max(blend_time(rules), kInstant).count()) {
  const auto add = [&](const Weather& weather, GameDuration oldest, GameDuration youngest) {
    const auto celsius = weather.figure(&GivenFigures::temperature_c);
    if (!celsius) return;
    sum_ += celsius->millionths() * (oldest - youngest).count();
    length_ += (oldest - youngest).count();
  };
  if (rules.blend_minutes == 0) add(recent.now(), kInstant, {});
  recent.for_each(blend_time(rules), add);
}

void GivenWarmth::apply(Micro& heat, Micro& celsius, const WeatherRules& rules) const {
  const Micro change =
      Micro::from_millionths(floor_div(sum_ - Wide{celsius.millionths()} * length_, window_));
  celsius += change;
  heat += change.scaled(Micro::kPerUnit, rules.degrees_per_heat.millionths());
}

}  // namespace almanac::sky
