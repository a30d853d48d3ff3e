#include "shared/weather/temperature.hpp"

namespace almanac::sky {
namespace {

Micro faded(Micro jump, GameDuration since, const WeatherRules& rules) {
  const auto blend = blend_time(rules);
  return since < blend ? jump.scaled((blend - since).count(), blend.count()) : Micro();
}

void add_up(Temperature& terms, const WeatherRules& rules) {
  terms.heat = terms.base.sum() + terms.state_delta + terms.season_fade + terms.reload_fade;
  terms.celsius = to_celsius(terms.heat, rules);
  terms.band = Band::kMild;
  if (terms.heat < rules.cold_threshold) terms.band = Band::kCold;
  if (terms.heat > rules.hot_threshold) terms.band = Band::kHot;
}

// The temperature with no reload fade, as if the zone's rules had always been in force.
Temperature settled(const Zone& zone, const RecentWeather& recent) {
  const WeatherRules& rules = *zone.weather;
  const GameTime time = recent.time();
  Temperature terms{.base = base_heat(zone, time)};
  terms.state_delta = recent.mean(
      blend_time(rules), [&](const Weather& weather) { return rules.heat_delta[weather.state()]; });
  const auto since_boundary = time - zone.calendar.season_span(time).start;
  if (since_boundary < blend_time(rules) && time - since_boundary > kFirstMoment) {
    terms.season_fade = faded(heat_jump(zone, time - since_boundary), since_boundary, rules);
  }
  add_up(terms, rules);
  return terms;
}

// settled() in Celsius. Called at a revision's start, with the old rules and with the new.
Micro settled_celsius(const Timeline& timeline, const Zone& zone, GameTime time) {
  return settled(zone, RecentWeather(timeline, zone, time, blend_time(*zone.weather))).celsius;
}

// How much of the temperature jump at a revision's start has yet to fade at `time`. It is in
// degrees, since a reload may change the scale of heat. A revision that starts during an earlier
// fade continues from the partly faded temperature.
Micro reload_fade_celsius(const Timeline& timeline, const ZoneId& id, GameTime time) {
  const auto& revisions = timeline.revisions;
  const auto last = timeline.revision_index(time);
  const auto end_of = [&](std::size_t i) { return i == last ? time : revisions[i + 1].start; };
  const auto still_fades = [&](std::size_t i) {
    return i > 0 &&
           end_of(i) - revisions[i].start < blend_time(revisions[i].compiled_sky->weather()) &&
           revisions[i - 1].compiled_sky->find(id) != nullptr;
  };
  auto first = last;
  while (still_fades(first)) --first;

  Micro left;
  for (auto i = first + 1; i <= last; ++i) {
    const Zone& before = *revisions[i - 1].compiled_sky->find(id);
    const Zone& after = *revisions[i].compiled_sky->find(id);
    const GameTime start = revisions[i].start;
    const Micro jump =
        settled_celsius(timeline, before, start) + left - settled_celsius(timeline, after, start);
    left = faded(jump, end_of(i) - start, *after.weather);
  }
  return left;
}

}  // namespace

Temperature temperature_at(const Timeline& timeline, const Zone& zone, GameTime time) {
  return temperature_at(timeline, zone,
                        RecentWeather(timeline, zone, time, blend_time(*zone.weather)));
}

Temperature temperature_at(const Timeline& timeline, const Zone& zone,
                           const RecentWeather& recent) {
  Temperature terms = settled(zone, recent);
  const Micro fade = reload_fade_celsius(timeline, zone.id, recent.time());
  if (fade == Micro()) return terms;
  terms.reload_fade = fade.scaled(Micro::kPerUnit, zone.weather->degrees_per_heat.millionths());
  add_up(terms, *zone.weather);
  return terms;
}

}  // namespace almanac::sky
