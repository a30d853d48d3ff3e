#include "server/sim/world/zone_events.hpp"

#include <algorithm>
#include <cmath>

#include "shared/time/sun.hpp"
#include "shared/time/time_text.hpp"
#include "shared/weather/temperature.hpp"

namespace almanac::world {
namespace {

using sky::EventKind;

constexpr double kMinutesPerDay = kDay / kMinute;

// An upper bound: the sun's turn in a day, plus the fastest change of its declination.
double max_sun_deg_per_minute(const sky::Calendar& calendar) {
  const auto [common, leap] = calendar.days_per_year();
  return (361 + 148.0 / std::min(common, leap)) / kMinutesPerDay;
}

// An upper bound on how fast the heat changes in this season, apart from the weather's share.
double max_base_heat_per_minute(const sky::Zone& zone, GameTime time) {
  const sky::ZoneSeason season = zone.season_at(time);
  const sky::SeasonClimate& climate = *season.climate;
  const auto [least, most] = std::minmax({climate.heat.start, climate.heat.mid, climate.heat.end});
  const double per_day = 8 * (most - least).value() / season.span.days() +
                         7 * climate.diurnal_amplitude.value() + 2 * climate.jitter.value();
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

  const double base_rate = max_base_heat_per_minute(zone, time);
  const auto surely_safe =
      static_cast<int>(std::clamp(margin / (base_rate + blend_rate), 1.0, kMinutesPerDay));
  reading.holds_until = first_doubt(
      time - into(time, kMinute) + surely_safe * kMinute, reading.holds_until,
      [&](GameTime minute) -> std::optional<double> {
        const sky::Micro base = base_heat(zone, minute).sum();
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
  const Interval ahead{time, reading.holds_until + kStormWarning};
  for_each_spell(timeline, zone.id, ahead, [&](const sky::Spell& spell) {
    const GameTime start = spell.span.start;
    if (!before) reading.kind = spell.weather.kind;
    if (before && before->name() != spell.weather.kind.name()) {
      reading.holds_until = std::min(reading.holds_until, start);
      const bool is_storm = spell.weather.state() == sky::State::kStorm;
      if (is_storm && start - kStormWarning <= time) {
        reading.storms.emplace(start, spell.weather.kind);
      } else if (is_storm) {
        reading.holds_until = std::min(reading.holds_until, start - kStormWarning);
      }
    }
    before = spell.weather.kind;
    return start < reading.holds_until + kStormWarning;
  });
}

std::string place_of(const sky::Zone& zone) {
  return zone.id == sky::ZoneId::unzoned() ? "the open country" : zone.label();
}

std::string phase_news(sky::DayPhase before, sky::DayPhase after, GameTime time) {
  if (after == sky::DayPhase::kDay) return "The sun is up";
  // A skip can lead from one day straight to the next one's dawn.
  const bool is_morning = into(time, kDay) < kDay / 2 && after != sky::DayPhase::kNight;
  if (before == sky::DayPhase::kDay) return is_morning ? "The sun is down" : "The sun has set";
  if (after == sky::DayPhase::kNight) return "Night falls";
  return text::capitalize(sky::spaced(name(after))) + " begins";
}

template <class Enum>
sky::Event change(EventKind kind, const sky::Zone& zone, Enum before, Enum after, GameTime time,
                  std::string_view news) {
  return {.kind = kind,
          .time = time,
          .zone_id = zone.written_id(),
          .name = std::string(name(after)),
          .previous = std::string(name(before)),
          .text = fmt::format("{} in {}.", news, place_of(zone))};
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
  const bool is_world = zone.id == sky::ZoneId::unzoned();
  if (before.day_phase && after.day_phase && before.day_phase != after.day_phase) {
    const auto news = phase_news(*before.day_phase, *after.day_phase, time);
    events.push_back(
        change(EventKind::kDayPhase, zone, *before.day_phase, *after.day_phase, time, news));
    if (is_world) {
      events.back().zone_id.clear();
      events.back().text = news + ".";
    }
  }
  if (before.kind.name() != after.kind.name()) {
    events.push_back({.kind = EventKind::kWeather,
                      .time = time,
                      .zone_id = zone.written_id(),
                      .name = std::string(after.kind.name()),
                      .previous = std::string(before.kind.name()),
                      .text = beginning_of(after.kind, place_of(zone))});
  }
  if (before.band != after.band) {
    events.push_back(change(EventKind::kBand, zone, before.band, after.band, time,
                            fmt::format("It turns {}", name(after.band))));
  }
  for (const auto& [storm, kind] : after.storms) {
    if (before.storms.contains(storm)) continue;
    const bool is_plain = kind.label() == built_in_facts(sky::Look::kStorm).label;
    events.push_back(
        {.kind = EventKind::kStormWarning,
         .time = time,
         .zone_id = zone.written_id(),
         .name = kind.id(),
         .text = fmt::format("{} is due in {} at {}.", is_plain ? "A storm" : kind.label(),
                             place_of(zone), sky::format_time_of_day(into(storm, kDay))),
         .due_in = storm - time});
  }
}

}  // namespace almanac::world
