#include "shared/sky/temperature.hpp"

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

// As if the zone's rules had always been in force.
Temperature settled(const Zone& zone, const Recent& recent) {
  const WeatherRules& rules = *zone.weather;
  const GameTime time = recent.time();
  Temperature terms{.base = base_heat(zone, time)};
  terms.state_delta = recent.mean(
      blend_time(rules), [&](const Weather& weather) { return rules.heat_delta[weather.state()]; });
  const auto since_boundary = into(time, zone.calendar.season_length());
  if (since_boundary < blend_time(rules) && time - since_boundary > kFirstMoment) {
    terms.season_fade = faded(heat_jump(zone, time - since_boundary), since_boundary, rules);
  }
  add_up(terms, rules);
  return terms;
}

// The same at the very start of a revision, under the old rules or the new.
Micro settled_celsius(const Timeline& timeline, const Zone& zone, GameTime time) {
  return settled(zone, Recent(timeline, zone, time, blend_time(*zone.weather))).celsius;
}

// What is left at `time` of the jump into a revision, in degrees, since a reload may change the
// scale of heat. A revision that came in mid-fade carries on from the faded temperature.
Micro reload_fade_celsius(const Timeline& timeline, const ZoneId& id, GameTime time) {
  const auto& revisions = timeline.revisions;
  const auto last = timeline.revision_index(time);
  const auto end_of = [&](std::size_t i) { return i == last ? time : revisions[i + 1].start; };
  const auto still_fades = [&](std::size_t i) {
    return i > 0 && end_of(i) - revisions[i].start < blend_time(revisions[i].rulebook->weather()) &&
           revisions[i - 1].rulebook->find(id) != nullptr;
  };
  auto first = last;
  while (still_fades(first)) --first;

  Micro left;
  for (auto i = first + 1; i <= last; ++i) {
    const Zone& before = *revisions[i - 1].rulebook->find(id);
    const Zone& after = *revisions[i].rulebook->find(id);
    const GameTime start = revisions[i].start;
    const Micro jump =
        settled_celsius(timeline, before, start) + left - settled_celsius(timeline, after, start);
    left = faded(jump, end_of(i) - start, *after.weather);
  }
  return left;
}

}  // namespace

Temperature temperature_at(const Timeline& timeline, const Zone& zone, GameTime time) {
  return temperature_at(timeline, zone, Recent(timeline, zone, time, blend_time(*zone.weather)));
}

Temperature temperature_at(const Timeline& timeline, const Zone& zone, const Recent& recent) {
  Temperature terms = settled(zone, recent);
  const Micro fade = reload_fade_celsius(timeline, zone.id, recent.time());
  if (fade == Micro()) return terms;
  terms.reload_fade = fade.scaled(Micro::kPerUnit, zone.weather->degrees_per_heat.millionths());
  add_up(terms, *zone.weather);
  return terms;
}

}  // namespace almanac::sky
