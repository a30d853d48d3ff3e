#include "server/sim/sky/zone_events.hpp"

#include <algorithm>
#include <cmath>

#include "shared/sky/time/sun.hpp"
#include "shared/sky/timeline/natural_weather.hpp"
#include "shared/sky/timeline/temperature.hpp"

namespace almanac::world {
namespace {

using sky::EventKind;
using sky::kStormWarning;

constexpr double kMinutesPerDay = kDay / kMinute;

// An upper bound: the sun's turn in a day, plus the fastest change of its declination.
double max_sun_deg_per_minute(const sky::Calendar& calendar) {
  const auto [common, leap] = calendar.days_per_year();
  return (361 + 148.0 / std::min(common, leap)) / kMinutesPerDay;
}

// An upper bound on how fast the heat changes in this season, apart from the weather's share.
double max_base_heat_per_minute(const sky::Zone& zone, sky::NaturalWeather& natural,
                                GameTime time) {
  const sky::ZoneSeason season = natural.season_at(time);
  const double jitters_a_day = zone.fronts != nullptr ? kDay / sky::kJitterSpacing : 1;
  double per_day = 0;
  const auto allow_for = [&](const sky::SeasonClimate& climate) {
    per_day = std::max(per_day, max_heat_change_per_day(climate, season.span, jitters_a_day));
  };
  allow_for(*season.climate);
  if (zone.fronts != nullptr) {
    const sky::ClimateMix& mix = natural.mix();
    for (const sky::ClimateNumber number : std::span(mix.climates).first(mix.count))
      allow_for(zone.compiled_sky->climate(number, zone.calendar->season_at(time).index));
  }
  return per_day / kMinutesPerDay + 1e-5;
}

// Steps through the whole minutes from `minute`, and returns the first at which a value may differ,
// or `limit`. safe_minutes() says for how long from a minute it cannot; nothing if it may there.
template <class SafeMinutes>
GameTime first_doubt(GameTime minute, GameTime limit, SafeMinutes safe_minutes) {
  while (minute < limit) {
    const std::optional<double> safe = safe_minutes(minute);
    if (!safe) return minute;
    minute += static_cast<int>(std::clamp(*safe, 1.0, kMinutesPerDay)) * kMinute;
  }
  return limit;
}

double to_threshold(sky::Micro heat, const sky::WeatherRules& rules) {
  return std::min(std::abs((heat - rules.cold_threshold).value()),
                  std::abs((heat - rules.hot_threshold).value()));
}

// Until the weather next changes, all that is added to the base heat stays within known bounds. So
// the band can be followed far ahead with the base heat alone, which is cheap.
void read_band(const sky::Timeline& timeline, const sky::Zone& zone, GameTime time,
               GameTime sampled, Reading& reading) {
  const sky::WeatherRules& rules = *zone.weather;
  const sky::RecentWeather recent(timeline, zone, time, blend_time(rules) + (time - sampled));
  const auto temperature = temperature_at(timeline, zone, recent.as_of(sampled, blend_time(rules)));
  reading.band = temperature.band;
  const auto given_c = [](const sky::Spell& spell) {
    return spell.weather.figure(&sky::GivenFigures::temperature_c);
  };
  if (std::ranges::any_of(recent.all(),
                          [&](const sky::Spell& spell) { return given_c(spell).has_value(); })) {
    if (std::ranges::count(recent.all(), given_c(recent.all().back()), given_c) <
        std::ssize(recent.all()))
      reading.holds_until = std::min(reading.holds_until, next_whole(time, kMinute));
    return;
  }

  sky::Micro least = heat_delta_of(recent.now().kind, rules);
  sky::Micro most = least;
  for (const sky::Spell& spell : recent.all()) {
    least = std::min(least, heat_delta_of(spell.weather.kind, rules));
    most = std::max(most, heat_delta_of(spell.weather.kind, rules));
  }
  const double blend_rate = (most - least).value() / std::max(rules.blend_minutes, 1);
  double margin = to_threshold(temperature.heat, rules);
  for (const sky::Micro fade : {temperature.season_fade, temperature.reload_fade}) {
    (fade < sky::Micro() ? least : most) += fade;
    margin -= std::abs(fade.value());
  }

  sky::NaturalWeather natural(zone, timeline.cache.get());
  const double base_rate = max_base_heat_per_minute(zone, natural, time);
  const auto surely_safe =
      static_cast<int>(std::clamp(margin / (base_rate + blend_rate), 1.0, kMinutesPerDay));
  reading.holds_until = first_doubt(
      time - into(time, kMinute) + surely_safe * kMinute, reading.holds_until,
      [&](GameTime minute) -> std::optional<double> {
        const sky::Micro base = natural.heat_at(minute).sum();
        if (band_of(base + least, rules) != reading.band ||
            band_of(base + most, rules) != reading.band)
          return std::nullopt;
        return std::min(to_threshold(base + least, rules), to_threshold(base + most, rules)) /
               base_rate;
      });
}

void read_day_phase(const sky::Zone& zone, GameTime sampled, Reading& reading) {
  reading.day_phase = day_phase(sun_at(sampled, *zone.calendar, zone.latitude_deg));
  reading.holds_until = first_doubt(
      next_whole(sampled, kMinute), reading.holds_until,
      [&](GameTime minute) -> std::optional<double> {
        const auto sun = sun_at(minute, *zone.calendar, zone.latitude_deg);
        if (day_phase(sun) != reading.day_phase) return std::nullopt;
        const double border = 6 * std::clamp(std::round(sun.elevation_deg / 6), -3.0, 0.0);
        return std::abs(sun.elevation_deg - border) / max_sun_deg_per_minute(*zone.calendar);
      });
}

void read_weather(const sky::Timeline& timeline, const sky::Zone& zone, GameTime time,
                  Reading& reading) {
  std::optional<sky::Kind> before;
  std::optional<sky::Micro> celsius_before;
  const Interval ahead{time, reading.holds_until + kStormWarning};
  for_each_spell(timeline, zone.id, ahead, [&](const sky::Spell& spell) {
    const GameTime start = spell.span.start;
    if (!before) reading.kind = spell.weather.kind;
    const auto given_c = spell.weather.figure(&sky::GivenFigures::temperature_c);
    if (std::exchange(celsius_before, given_c) != given_c && before)
      reading.holds_until = std::min(reading.holds_until, start);
    if (before && before->name() != spell.weather.kind.name()) {
      reading.holds_until = std::min(reading.holds_until, start);
      // With no forecast, even a warning would tell too much.
      const bool is_storm =
          spell.weather.state() == sky::State::kStorm && zone.weather->forecast_horizon_hours > 0;
      if (is_storm && start - kStormWarning <= time) {
        reading.storms.emplace(start, spell.weather);
      } else if (is_storm) {
        reading.holds_until = std::min(reading.holds_until, start - kStormWarning);
      }
    }
    before = spell.weather.kind;
    return start < reading.holds_until + kStormWarning;
  });
}

std::string phase_news(sky::DayPhase before, sky::DayPhase after, GameTime time) {
  if (after == sky::DayPhase::kDay) return "The sun is up";
  // A skip can lead from one day straight to the next one's dawn.
  const bool is_morning = into(time, kDay) < kDay / 2 && after != sky::DayPhase::kNight;
  if (before == sky::DayPhase::kDay) return is_morning ? "The sun is down" : "The sun has set";
  if (after == sky::DayPhase::kNight) return "Night falls";
  return text::capitalize(sky::spoken(after)) + " begins";
}

}  // namespace

Reading read_zone(const sky::Timeline& timeline, const sky::Zone& zone, GameTime time,
                  GameDuration reach) {
  const GameTime minute = time - into(time, kMinute);
  const GameTime sampled = std::max(minute, timeline.revisions.back().start);
  // The sun may step a little between a common year and a leap year.
  Reading reading{.holds_until = std::min({minute + reach, zone.calendar->season_span(time).end,
                                           zone.calendar->year_span(time).end})};
  read_weather(timeline, zone, time, reading);
  read_band(timeline, zone, time, sampled, reading);
  if (zone.number == sky::ZoneNumber::kUnzoned || zone.rules->latitude)
    read_day_phase(zone, sampled, reading);
  return reading;
}

void report_changes(const sky::Zone& zone, const Reading& before, const Reading& after,
                    GameTime time, std::vector<sky::Event>& events) {
  const sky::NewsPlace place{zone.written_id(), zone.label()};
  if (before.day_phase && after.day_phase && before.day_phase != after.day_phase) {
    const bool is_world = zone.id == sky::ZoneId::unzoned();
    events.push_back({.kind = EventKind::kDayPhase,
                      .time = time,
                      .zone_id = is_world ? "" : place.zone_id,
                      .name = std::string(name(*after.day_phase)),
                      .previous = std::string(name(*before.day_phase)),
                      .text = phase_news(*before.day_phase, *after.day_phase, time) +
                              (is_world ? "." : fmt::format(" in {}.", place.words()))});
  }
  if (before.kind.name() != after.kind.name())
    events.push_back(weather_event(place, before.kind, after.kind, time));
  if (before.band != after.band) events.push_back(band_event(place, before.band, after.band, time));
  for (const auto& [storm, weather] : after.storms) {
    if (!before.storms.contains(storm)) events.push_back(storm_event(place, weather, storm, time));
  }
}

}  // namespace almanac::world
