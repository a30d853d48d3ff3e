#include "server/sim/world/zone_events.hpp"

#include <algorithm>
#include <cmath>

#include "shared/time/sun.hpp"
#include "shared/time/time_text.hpp"
#include "shared/weather/temperature.hpp"

namespace almanac::world {
namespace {

using sky::EventKind;

// An upper bound: the sun's 15 degrees an hour, plus the change of declination in the shortest
// year.
constexpr double kMaxSunDegPerMinute = 0.28;
constexpr double kMinutesPerDay = kDay / kMinute;

// An upper bound on how fast the heat changes within this hour. Seasons end only on the hour, so
// one season's climate covers it.
double max_heat_per_minute(const sky::Zone& zone, GameTime time) {
  const sky::WeatherRules& rules = *zone.weather;
  const sky::SeasonClimate& climate = zone.climate_at(time);
  const auto [least_delta, most_delta] = std::ranges::minmax(rules.heat_delta.values);
  const auto [least, most] = std::minmax({climate.heat.start, climate.heat.mid, climate.heat.end});
  const double per_day = 8 * (most - least).value() / zone.calendar.season_span(time).days() +
                         7 * climate.diurnal_amplitude.value() + 2 * climate.jitter.value();
  return (most_delta - least_delta).value() / std::max(rules.blend_minutes, 1) +
         per_day / kMinutesPerDay + 1e-5;
}

double minutes_in_band(const sky::Zone& zone, const sky::Temperature& temperature, GameTime time) {
  const sky::WeatherRules& rules = *zone.weather;
  const double margin = std::min(std::abs((temperature.heat - rules.cold_threshold).value()),
                                 std::abs((temperature.heat - rules.hot_threshold).value())) -
                        std::abs(temperature.season_fade.value()) -
                        std::abs(temperature.reload_fade.value());
  return margin / max_heat_per_minute(zone, time);
}

double minutes_in_phase(const sky::Sun& sun) {
  const double border = 6 * std::clamp(std::round(sun.elevation_deg / 6), -3.0, 0.0);
  return std::abs(sun.elevation_deg - border) / kMaxSunDegPerMinute;
}

void read_weather(const sky::Timeline& timeline, const sky::Zone& zone, GameTime time,
                  Reading& reading) {
  std::optional<sky::Look> before;
  const Interval ahead{time, reading.holds_until + kStormWarning};
  for_each_spell(timeline, zone.id, ahead, [&](const sky::Spell& spell) {
    const GameTime start = spell.span.start;
    if (!before) reading.look = spell.weather.look;
    if (before && before != spell.weather.look) {
      reading.holds_until = std::min(reading.holds_until, start);
      const bool is_storm = spell.weather.state() == sky::State::kStorm;
      if (is_storm && start - kStormWarning <= time) {
        reading.storms.push_back(start);
      } else if (is_storm) {
        reading.holds_until = std::min(reading.holds_until, start - kStormWarning);
      }
    }
    before = spell.weather.look;
    return start < reading.holds_until + kStormWarning;
  });
}

std::string where(const sky::Zone& zone) {
  return zone.id == sky::ZoneId::unzoned() ? "in the open country" : "in " + zone.label();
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
          .text = fmt::format("{} {}.", news, where(zone))};
}

}  // namespace

Reading read_zone(const sky::Timeline& timeline, const sky::Zone& zone, GameTime time) {
  const GameTime minute = time - into(time, kMinute);
  const GameTime sampled = std::max(minute, timeline.revisions.back().start);
  const auto temperature = temperature_at(timeline, zone, sampled);
  const auto sun = sun_at(sampled, zone.calendar, zone.latitude_deg);
  const double safe = std::min(minutes_in_band(zone, temperature, sampled), minutes_in_phase(sun));
  const auto minutes = static_cast<int>(std::clamp(safe, 1.0, 60.0));
  Reading reading{.band = temperature.band,
                  .day_phase = day_phase(sun),
                  .holds_until = std::min(minute + minutes * kMinute, next_whole(time, kHour))};
  read_weather(timeline, zone, time, reading);
  return reading;
}

void report_changes(const sky::Zone& zone, const Reading& before, const Reading& after,
                    GameTime time, std::vector<sky::Event>& events) {
  const bool is_world = zone.id == sky::ZoneId::unzoned();
  if (before.day_phase != after.day_phase && (is_world || zone.rules->latitude)) {
    const auto news = phase_news(before.day_phase, after.day_phase, time);
    events.push_back(
        change(EventKind::kDayPhase, zone, before.day_phase, after.day_phase, time, news));
    if (is_world) {
      events.back().zone_id.clear();
      events.back().text = news + ".";
    }
  }
  if (before.look != after.look) {
    events.push_back(change(EventKind::kWeather, zone, before.look, after.look, time,
                            traits_of(after.look).begins));
  }
  if (before.band != after.band) {
    events.push_back(change(EventKind::kBand, zone, before.band, after.band, time,
                            fmt::format("It turns {}", name(after.band))));
  }
  for (const GameTime storm : after.storms) {
    if (std::ranges::binary_search(before.storms, storm)) continue;
    events.push_back({.kind = EventKind::kStormWarning,
                      .time = time,
                      .zone_id = zone.written_id(),
                      .name = "storm",
                      .text = fmt::format("A storm is due {} at {}.", where(zone),
                                          sky::format_time_of_day(into(storm, kDay))),
                      .due_in = storm - time});
  }
}

}  // namespace almanac::world
