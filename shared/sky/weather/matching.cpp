#include "shared/sky/weather/matching.hpp"

#include <cmath>
#include <limits>

#include "shared/sky/weather/roll.hpp"

namespace almanac::sky {
namespace {

GameTime start_of_quarter(std::int64_t quarter) { return kFirstMoment + quarter * kQuarter; }

// The least heat that matching can give a kind, by turning it into snow, rain or cloud.
Micro matched_chill(const WeatherRules& rules) {
  const auto& deltas = rules.heat_delta;
  if (rules.method == kFirstMethod) return deltas[State::kSnow];
  return std::min({deltas[State::kSnow], deltas[State::kRain], deltas[State::kCloudy]});
}

bool is_colder_in(const Zone& zone, const EventWeather::Event& event, Micro chill) {
  return event.covers(zone.number) && heat_delta_of(event.kind, *zone.weather) < chill;
}

// The first quarter, from that one on, in which a cold event holds or still lingers.
std::int64_t next_cold_event(const Zone& zone, std::int64_t quarter) {
  std::int64_t first = std::numeric_limits<std::int64_t>::max();
  if (!zone.compiled_sky->cold_kinds().is_brought) return first;
  const GameTime start = start_of_quarter(quarter);
  for (const EventWeather::Event& event : zone.event_weather->events()) {
    if (!is_colder_in(zone, event, matched_chill(*zone.weather))) continue;
    const auto [began, next] = event.around(start + kQuarter - kInstant);
    if (began + event.length > start - blend_time(*zone.weather) - kQuarter) return quarter;
    first = std::min(first, whole(next, kQuarter));
  }
  return first;
}

// The chill of the coldest event that holds at any moment of the quarter, if that is less.
Micro with_events(const Zone& zone, std::int64_t quarter, Micro chill) {
  const GameTime start = start_of_quarter(quarter);
  for (const EventWeather::Event& event : zone.event_weather->events()) {
    if (is_colder_in(zone, event, chill) &&
        event.around(start + kQuarter - kInstant).start + event.length > start)
      chill = heat_delta_of(event.kind, *zone.weather);
  }
  return chill;
}

// The sky's heat follows the weather of the last blend_minutes, so a kind that is colder than snow
// lingers. picked_in(quarter) gives the kind that was picked then.
template <class PickedIn>
Micro lingering_chill(const Zone& zone, KindNumber picked, std::int64_t quarter,
                      PickedIn picked_in) {
  const WeatherRules& rules = *zone.weather;
  const Micro own = chill_of(zone.kinds->of(picked), rules);
  if (rules.method == kFirstMethod) return own;
  const bool is_rolled = zone.compiled_sky->cold_kinds().is_rolled;
  const bool is_brought = next_cold_event(zone, quarter) == quarter;
  if (!is_rolled && !is_brought) return own;
  const Micro now = is_brought ? with_events(zone, quarter, own) : own;
  const GameDuration window = blend_time(rules);
  if (window == GameDuration(0)) return now;
  Wide sum = 0;
  std::int64_t earlier = quarter;
  for (GameDuration left = window; left > GameDuration(0); left -= kQuarter) {
    earlier = std::max<std::int64_t>(earlier - 1, 0);
    Micro chill =
        is_rolled ? chill_of(zone.kinds->of(picked_in(earlier)), rules) : matched_chill(rules);
    if (is_brought) chill = with_events(zone, earlier, chill);
    // In the course of the quarter, its own weather takes the place of the window's oldest.
    const GameDuration length = std::min(left, kQuarter);
    const GameDuration kept = std::clamp(left - kQuarter, GameDuration(0), length);
    sum += Wide{chill.millionths()} * kept.count() +
           Wide{std::min(chill, now).millionths()} * (length - kept).count();
  }
  return std::min(now, Micro::from_millionths(floor_div(sum, window.count())));
}

// The cold that is left of the season before. jump() gives the jump in heat at the boundary.
template <class Jump>
Micro lingering_season(const WeatherRules& rules, GameTime boundary, std::int64_t quarter,
                       Jump jump) {
  const GameDuration window = blend_time(rules);
  const GameDuration left = boundary + window - start_of_quarter(quarter);
  if (rules.method == kFirstMethod || boundary <= kFirstMoment || left <= GameDuration(0))
    return {};
  return std::min(Micro(), jump()).scaled(left.count(), window.count());
}

}  // namespace

Micro chill_of(const Kind& kind, const WeatherRules& rules) {
  return std::min(heat_delta_of(kind, rules), matched_chill(rules));
}

bool allows_snow(const Zone& zone, const SeasonClimate& climate) {
  return climate.allows_snow ||
         (zone.local_heat.sum() < Micro() && zone.compiled_sky->biome_of(zone).snow_capable);
}

bool may_cold_linger(const CompiledSky& rules, const SeasonSpan& season, std::int64_t quarter) {
  return rules.cold_kinds().is_rolled || rules.cold_kinds().is_brought ||
         start_of_quarter(quarter) < season.span.start + blend_time(rules.weather());
}

[[gnu::noinline]] Micro matching_celsius(const FrontPlace& place, const SeasonSpan& season,
                                         KindNumber picked, std::int64_t quarter,
                                         Fronts::Reader& fields) {
  const Zone& zone = place.zone;
  const CompiledSky& rules = *zone.compiled_sky;
  const auto picked_in = [&](std::int64_t earlier) {
    const SeasonClimate& climate = *zone.season_at(start_of_quarter(earlier)).climate;
    return climate.tiers.pick(fields.weather.at(place.cell, earlier)).kind();
  };
  const GameTime boundary = season.span.start;
  const auto jump = [&] {
    return mixed_heat_jump(rules, place.mix, HeatPhase::around_start_of(season, *zone.calendar),
                           fields.jitter_around(place.cell, boundary));
  };
  return to_celsius(mixed_heat(rules, place.mix, {season, middle_of(quarter)}, place.jitter).sum() +
                        zone.local_heat.sum() + lingering_chill(zone, picked, quarter, picked_in) +
                        lingering_season(*zone.weather, boundary, quarter, jump),
                    *zone.weather);
}

Micro matching_celsius(const Zone& zone, const ZoneSeason& season, KindNumber picked,
                       std::int64_t quarter) {
  const Period period = period_at(zone, start_of_quarter(quarter));
  if (zone.weather->method == kFirstMethod) {
    const Interval span = interval_of(zone, period);
    return to_celsius(zone_heat(zone, season, span.start + span.length() / 2).sum(), *zone.weather);
  }
  const auto picked_in = [&](std::int64_t earlier) {
    const GameTime time = start_of_quarter(earlier);
    const Period then = period_at(zone, time);
    return then == period ? picked : SeasonRolls(zone, time).roll_in(then).kind;
  };
  const GameTime boundary = season.span.start;
  return to_celsius(zone_heat(zone, season, middle_of(quarter)).sum() +
                        lingering_chill(zone, picked, quarter, picked_in) +
                        lingering_season(*zone.weather, boundary, quarter,
                                         [&] { return zone_heat_jump(zone, boundary); }),
                    *zone.weather);
}

// The heat changes no faster than a known rate, so a temperature that is far from the kind's
// thresholds stays on its side of them for a while. That holds only while nothing lingers.
std::int64_t quarters_alike(const Zone& zone, const ZoneSeason& season, KindNumber picked,
                            Micro celsius, std::int64_t quarter) {
  const WeatherRules& rules = *zone.weather;
  if (rules.method == kFirstMethod) return kQuartersPerDay;
  const GameTime time = start_of_quarter(quarter);
  const GameTime changed = zone.compiled_sky->cold_kinds().is_rolled
                               ? interval_of(zone, period_at(zone, time)).start
                               : season.span.start;
  const std::int64_t most =
      std::min<std::int64_t>(next_cold_event(zone, quarter) - quarter, kQuartersPerDay);
  if (most == 0 || time - changed < blend_time(rules)) return 1;
  const Traits& traits = zone.kinds->of(picked).traits();
  double margin = std::numeric_limits<double>::max();
  if (traits.freezes) margin = std::abs((celsius - rules.rain_min_c).value());
  if (traits.melts) margin = std::min(margin, std::abs((celsius - rules.snow_max_c).value()));
  const double most_in_a_quarter =
      (max_heat_change_per_day(*season.climate, season.span, 1) / kQuartersPerDay + 1e-5) *
      rules.degrees_per_heat.value();
  return static_cast<std::int64_t>(
      std::clamp(1 + (margin - 1e-5) / most_in_a_quarter, 1.0, static_cast<double>(most)));
}

}  // namespace almanac::sky
