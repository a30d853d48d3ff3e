#include "shared/weather/matching.hpp"

#include <cmath>

#include "shared/weather/roll.hpp"

namespace almanac::sky {
namespace {

GameTime start_of_quarter(std::int64_t quarter) { return kFirstMoment + quarter * kQuarter; }

// What a kind adds to the heat, or what snow would if that is less.
Micro chill_of(const Kind& kind, const WeatherRules& rules) {
  return std::min(heat_delta_of(kind, rules), rules.heat_delta[State::kSnow]);
}

// The sky's heat follows the weather of the last blend_minutes, so a kind that is colder than snow
// lingers. picked_in(quarter) gives the kind that was picked then.
template <class PickedIn>
Micro lingering_chill(const Zone& zone, KindNumber picked, std::int64_t quarter,
                      PickedIn picked_in) {
  const WeatherRules& rules = *zone.weather;
  const Micro own = chill_of(zone.kinds->of(picked), rules);
  const auto [is_rolled, is_brought] = zone.compiled_sky->cold_kinds();
  if (rules.method == kFirstMethod || !(is_rolled || is_brought)) return own;
  const auto with_events = [&](Micro chill, std::int64_t during) {
    for (const EventWeather::Event& event : zone.event_weather->events()) {
      if (event.zone.value_or(zone.number) != zone.number || chill_of(event.kind, rules) >= chill)
        continue;
      const GameTime began = event.schedule.around(start_of_quarter(during + 1) - kInstant).start;
      if (began + event.length > start_of_quarter(during)) chill = chill_of(event.kind, rules);
    }
    return chill;
  };
  const Micro now = with_events(own, quarter);
  const GameDuration window = rules.blend_minutes * kMinute;
  if (window == GameDuration(0)) return now;
  Wide sum = 0;
  std::int64_t earlier = quarter;
  for (GameDuration left = window; left > GameDuration(0); left -= kQuarter) {
    earlier = std::max<std::int64_t>(earlier - 1, 0);
    const Micro chill = zone.compiled_sky->cold_kinds().is_rolled
                            ? chill_of(zone.kinds->of(picked_in(earlier)), rules)
                            : rules.heat_delta[State::kSnow];
    sum += Wide{with_events(chill, earlier).millionths()} * std::min(left, kQuarter).count();
  }
  return std::min(now, Micro::from_millionths(floor_div(sum, window.count())));
}

// The cold that is left of the season before. jump() gives the jump in heat at the boundary.
template <class Jump>
Micro lingering_season(const WeatherRules& rules, GameTime boundary, std::int64_t quarter,
                       Jump jump) {
  const GameDuration window = rules.blend_minutes * kMinute;
  const GameDuration left = boundary + window - start_of_quarter(quarter);
  if (rules.method == kFirstMethod || boundary <= kFirstMoment || left <= GameDuration(0))
    return {};
  return std::min(Micro(), jump()).scaled(left.count(), window.count());
}

}  // namespace

Micro matching_celsius(const Zone& zone, Cell cell, const CellHeat& heat, KindNumber picked,
                       std::int64_t quarter) {
  const auto picked_in = [&](std::int64_t earlier) {
    const SeasonClimate& climate = *zone.season_at(start_of_quarter(earlier)).climate;
    return Fronts::Reader(*zone.fronts).pick(climate.tiers, cell, earlier).kind;
  };
  return to_celsius(heat.at(start_of_quarter(quarter) + kQuarter / 2).sum() +
                        lingering_chill(zone, picked, quarter, picked_in) +
                        lingering_season(*zone.weather, heat.season_start(), quarter,
                                         [&] { return heat.jump(); }),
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
  return to_celsius(zone_heat(zone, season, start_of_quarter(quarter) + kQuarter / 2).sum() +
                        lingering_chill(zone, picked, quarter, picked_in) +
                        lingering_season(*zone.weather, boundary, quarter,
                                         [&] { return zone_heat_jump(zone, boundary); }),
                    *zone.weather);
}

// The heat changes no faster than a known rate, so a temperature that is far from both thresholds
// stays on its side of them for a while. That holds only while nothing lingers.
std::int64_t quarters_alike(const Zone& zone, const ZoneSeason& season, Micro celsius,
                            std::int64_t quarter) {
  const WeatherRules& rules = *zone.weather;
  if (rules.method == kFirstMethod) return kQuartersPerDay;
  const auto [is_rolled, is_brought] = zone.compiled_sky->cold_kinds();
  const GameTime time = start_of_quarter(quarter);
  const GameTime changed =
      is_rolled ? interval_of(zone, period_at(zone, time)).start : season.span.start;
  if (is_brought || time - changed < rules.blend_minutes * kMinute) return 1;
  const double margin = std::min(std::abs((celsius - rules.rain_min_c).value()),
                                 std::abs((celsius - rules.snow_max_c).value()));
  const double most_in_a_quarter =
      (max_heat_change_per_day(*season.climate, season.span, 1) / kQuartersPerDay + 1e-5) *
      rules.degrees_per_heat.value();
  return 1 + static_cast<std::int64_t>(
                 std::clamp<double>((margin - 1e-5) / most_in_a_quarter, 0, kQuartersPerDay));
}

}  // namespace almanac::sky
