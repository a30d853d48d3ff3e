#include <algorithm>

#include "shared/base/text/unicode.hpp"
#include "shared/climate/survey/warnings.hpp"
#include "shared/game/config/world_file.hpp"
#include "shared/sky/time/real_time.hpp"
#include "shared/sky/weather/base_heat.hpp"

namespace almanac::climate {
namespace {

// For check_world(): the days of weather and of temperatures in one climate, and the days of
// temperatures in all climates together.
constexpr int kWeatherDays = 3'600;
constexpr int kTemperatureDays = 240;
constexpr int kMaxTemperatureDays = 24'000;

constexpr std::size_t kMaxZonesNamed = 10;

void check_thresholds(const sky::WeatherRules& weather, const WrittenKeys& written,
                      Warnings& warnings) {
  struct Threshold {
    std::string_view name;
    sky::Micro heat;
    double least_c;
    double most_c;
  };
  std::vector<std::string> defaults;
  for (const auto& [name, heat, least_c, most_c] :
       {Threshold{"cold", weather.cold_threshold, -90, 60},
        {"hot", weather.hot_threshold, -90, 60},
        {"freezing", weather.freezing_threshold, -20, 12},
        {"thaw", weather.thaw_threshold, -20, 12}}) {
    const double celsius = to_celsius(heat, weather).value();
    if (celsius >= least_c && celsius <= most_c) continue;
    auto key = fmt::format("weather.{}_threshold", name);
    if (!written.has(key)) {
      defaults.push_back(fmt::format("{} at {}°C", name, std::lround(celsius)));
      continue;
    }
    warnings.push_back(
        {"unlikely_threshold", std::move(key),
         fmt::format("A heat of {0} is {1:.0f}°C. If you mean {0}°C, write {2:.2f}.", heat.value(),
                     celsius,
                     (heat - weather.temp_at_zero_c).value() / weather.degrees_per_heat.value())});
  }
  if (defaults.empty()) return;
  // Those thresholds are near a heat of -1, where both keys of the scale count alike.
  const sky::WeatherRules usual;
  const bool is_shifted = std::abs((weather.temp_at_zero_c - usual.temp_at_zero_c).value()) >
                          std::abs((weather.degrees_per_heat - usual.degrees_per_heat).value());
  warnings.push_back(
      {"unlikely_threshold", is_shifted ? "weather.temp_at_zero_c" : "weather.degrees_per_heat",
       fmt::format("On this scale of heat, the default thresholds put {}. Set them to suit it.",
                   text::list(defaults))});
}

void check_calendar(const sky::CalendarRules& rules, Warnings& warnings) {
  const sky::CalendarRules usual;
  const bool has_lengths =
      !rules.months.empty() ||
      (!rules.seasons.empty() && std::ranges::all_of(rules.seasons, [](const auto& season) {
        return season.days.has_value();
      }));
  if (has_lengths && rules.days_per_season != usual.days_per_season)
    warnings.push_back({"unused_key", "world_clock.days_per_season",
                        "It has no effect, because [calendar] gives the seasons' lengths."});
  if (rules.moons && rules.moon_cycle_days != usual.moon_cycle_days)
    warnings.push_back({"unused_key", "weather.moon_cycle_days",
                        "It has no effect, because calendar.moons gives the moons."});
}

void check_hemisphere(const config::Settings& settings, Warnings& warnings) {
  const auto is_southern = [](const sky::ZoneRules& zone) { return zone.latitude.value_or(0) < 0; };
  const auto& edges = settings.sky.map_rules.latitude;
  const double southmost = edges ? std::ranges::min(*edges) : settings.sky.weather.latitude;
  if (settings.clock.calendar.rules().hemisphere == sky::Hemisphere::kSouth && southmost >= 0 &&
      std::ranges::none_of(settings.sky.zones, is_southern))
    warnings.push_back({"opposite_seasons", "calendar.hemisphere",
                        "Every place is in the north, so each has the opposite of the calendar's "
                        "seasons. Give the world a negative latitude."});
}

void check_anchor(const config::ClockSettings& clock, Warnings& warnings) {
  if (!clock.anchor) return;
  if (clock.start != config::ClockSettings().start &&
      clock.start != config::built_in_world().clock.start)
    warnings.push_back({"unused_key", "world_clock.start",
                        "It has no effect, because the anchor says what time it is."});
  if (!clock.time_zone) return;
  const RealDuration local =
      RealDuration(ms(*clock.anchor)) + sky::utc_offset(*clock.time_zone, *clock.anchor);
  if (clock.day_length_minutes != sky::Micro(kDay / kMinute)) {
    warnings.push_back({"not_local_time", "world_clock.time_zone",
                        "The world's day is not 1,440 minutes long, so it cannot show that zone's "
                        "time, but it will still skip and stand still for daylight saving."});
  } else if (local % std::chrono::days(1) != RealDuration(0)) {
    warnings.push_back({"not_local_time", "world_clock.anchor",
                        "It is not a midnight in that time zone, so the world will not show the "
                        "local time. Check its offset."});
  }
}

void check_fronts(const config::Settings& settings, const WrittenKeys& written,
                  Warnings& warnings) {
  if (!settings.sky.weather.fronts) return;
  // Of the biomes' keys only the first of each sort is named, as there may be thousands.
  std::set<std::string_view> named;
  const auto check = [&](const std::string& table, std::string_view key) {
    auto path = fmt::format("{}.{}", table, key);
    if (written.has(path) && (table == "weather" || named.insert(key).second))
      warnings.push_back({"unused_key", std::move(path),
                          "It has no effect under [weather.fronts], whose size and speed set how "
                          "long weather lasts."});
  };
  check("weather", "period_hours");
  check("weather", "momentum");
  for (const auto& [id, biome] : settings.sky.biomes) {
    check("biomes." + id, "transitions");
    for (const sky::SeasonRules& season : settings.clock.calendar.seasons()) {
      for (const std::string_view key : {"transitions", "momentum"})
        check(fmt::format("biomes.{}.{}", id, season.id), key);
    }
  }
}

// A file with no zones of its own can only have made the map too small for these.
void check_built_in_zones(const config::Settings& settings, Warnings& warnings) {
  const sky::Rect map = tiles_of(settings.world.map);
  std::vector<std::string> too_far_east;
  std::vector<std::string> too_far_south;
  for (const sky::ZoneRules& zone : settings.sky.zones) {
    const sky::Rect area = bounds(zone.shape);
    if (intersection(area, map).empty())
      (area.x >= map.width ? too_far_east : too_far_south).push_back(zone.id);
  }
  for (const auto& [key, ids] :
       {std::pair{"world.width_plots", &too_far_east}, {"world.height_plots", &too_far_south}}) {
    if (ids->empty()) continue;
    warnings.push_back({"zone_off_map", key,
                        fmt::format("A map of {} by {} tiles leaves out the built-in {} {}. "
                                    "Enlarge it, or give the world zones of its own.",
                                    map.width, map.height, ids->size() == 1 ? "zone" : "zones",
                                    text::list(*ids))});
  }
}

void check_zones(const config::Settings& settings, Warnings& warnings) {
  if (settings.sky.zones == config::built_in_world().sky.zones && !has_own_area(settings))
    return check_built_in_zones(settings, warnings);
  const sky::Rect map = settings.sky.map;
  const std::string corner =
      map.x == 0 && map.y == 0 ? "" : fmt::format(" from {},{}", map.x, map.y);
  std::size_t count = 0;
  for (const sky::ZoneRules& zone : settings.sky.zones) {
    if (zone.colour || !intersection(bounds(zone.shape), map).empty() || ++count > kMaxZonesNamed)
      continue;
    warnings.push_back(
        {"zone_off_map",
         fmt::format("zones.{}.{}", zone.id,
                     std::holds_alternative<sky::Rect>(zone.shape) ? "rect" : "polygon"),
         fmt::format(
             "The zone is off the map, which is {} by {} tiles{}, so no player can reach it.",
             map.width, map.height, corner)});
  }
  if (count > kMaxZonesNamed)
    warnings.push_back(
        {"zone_off_map", "zones", fmt::format("{} zones in all are off the map.", count)});
}

void check_painted_zones(const sky::SkyConfig& rules, Warnings& warnings) {
  const sky::MapLayer& layer = rules.map_rules.layers[sky::Layer::kZones];
  if (!layer.picture) return;
  std::size_t count = 0;
  for (const sky::ZoneRules& zone : rules.zones) {
    if (!zone.colour || std::ranges::count(layer.picture->palette(), *zone.colour) > 0 ||
        ++count > kMaxZonesNamed)
      continue;
    warnings.push_back({"zone_not_painted", fmt::format("zones.{}.colour", zone.id),
                        fmt::format("No pixel of {} has the colour {}, so the zone is nowhere. "
                                    "Paint it there, or correct the colour.",
                                    text::quote(layer.file), format_rgb(*zone.colour))});
  }
  if (count > kMaxZonesNamed) {
    warnings.push_back({"zone_not_painted", "zones",
                        fmt::format("{} zones in all are not in the picture.", count)});
  }
}

void check_past_events(const config::Settings& settings, Warnings& warnings) {
  const config::ClockSettings& clock = settings.clock;
  for (const config::RecurringEvent& event : settings.events) {
    if (clock.anchor || !std::holds_alternative<sky::Once>(event.days())) continue;
    const Interval around = event.schedule(Seed{1}, clock.calendar).around(clock.start - kInstant);
    GameDuration lasts{0};
    for (const Interval step : event.weather_spans())
      lasts = std::max(lasts, step.end - kFirstMoment);
    if (around.start >= kFirstMoment && around.start + lasts <= clock.start)
      warnings.push_back({"never_occurs", fmt::format("events.{}.on", event.id),
                          "It is over before world_clock.start, so nobody will see it."});
  }
}

void check_births(const sky::SkyConfig& config, const sky::CompiledSky& rules,
                  const std::vector<std::vector<sky::Zone>>& groups, Warnings& warnings) {
  for (const sky::CycloneRules& table : config.cyclones) {
    const auto under = rules.kinds().find_typed(table.born_under.value_or(""));
    bool has_season = false;
    bool has_weather = !under;
    for (const sky::SeasonIndex season : rules.calendar().season_indexes()) {
      if (table.per_season[season] == sky::Micro()) continue;
      has_season = true;
      for (const auto& group : groups)
        has_weather = has_weather || (*group.front().climates)[season].can_roll(under->number);
    }
    if (!has_season || !has_weather)
      warnings.push_back(
          {"never_occurs",
           fmt::format("cyclones.{}.{}", table.id, has_season ? "born_under" : "per_season"),
           has_season ? "No zone has that weather in their seasons, so none is ever born."
                      : "No season has a number above 0, so none is ever born."});
  }
}

// The six built-in biomes are too many only if the year is very long, or events single out zones.
std::string cause_of_many_climates(const WrittenKeys& written) {
  for (const char* key :
       {"biomes", "calendar.months", "calendar.seasons", "world_clock.days_per_season"}) {
    if (written.has(key)) return key;
  }
  return "events";
}

}  // namespace

Warnings world_warnings(const config::Settings& settings, const WrittenKeys& written) {
  Warnings warnings;
  check_thresholds(settings.sky.weather, written, warnings);
  check_calendar(settings.clock.calendar.rules(), warnings);
  check_hemisphere(settings, warnings);
  check_anchor(settings.clock, warnings);
  check_fronts(settings, written, warnings);
  check_zones(settings, warnings);
  check_painted_zones(settings.sky, warnings);
  check_past_events(settings, warnings);
  return warnings;
}

std::optional<Warning> inherited_zones(const config::Settings& settings) {
  if (!settings.provenance.inherits_zones) return std::nullopt;
  std::vector<std::string> zones(settings.sky.zones.size());
  std::ranges::transform(settings.sky.zones, zones.begin(), [](const sky::ZoneRules& zone) {
    return fmt::format("{} ({})", zone.id, zone.biome);
  });
  return Warning{"inherited_zones", "zones",
                 fmt::format("This file has no zones, so it gets those of the built-in world: {}. "
                             "For none, write `zones = []` above the file's first table.",
                             text::list(zones))};
}

Warnings check_world(const config::Settings& settings) {
  // The seed is always the same, so that a file gets the same warnings wherever it is checked.
  const auto timeline = sky::Timeline::natural(Seed{1}, settings.clock.calendar, settings.sky);
  const sky::CompiledSky& rules = timeline.rules_at({});
  const int days_a_year = rules.calendar().year_span(kFirstMoment).days();
  const int temperature_years = std::max(1, kTemperatureDays / days_a_year);
  const auto most =
      static_cast<std::size_t>(kMaxTemperatureDays / (temperature_years * days_a_year));
  const auto groups = zones_by_climate(rules, Ground::kIgnored);

  const WrittenKeys written(settings);
  Warnings warnings = world_warnings(settings, written);
  check_births(settings.sky, rules, groups, warnings);
  for (std::size_t i = 0; i < std::min(groups.size(), most); ++i) {
    const sky::Zone& zone = groups[i].front();
    const Survey seasons =
        survey(timeline, zone, std::max(1, kWeatherDays / days_a_year), temperature_years);
    for (Warning& warning : climate_warnings(zone, seasons, written)) {
      // A key that several climates share is named once.
      const bool is_known = std::ranges::any_of(warnings, [&](const Warning& earlier) {
        return earlier.kind == warning.kind && earlier.key == warning.key;
      });
      if (!is_known) warnings.push_back(std::move(warning));
    }
  }
  if (groups.size() > most) {
    warnings.push_back({"unchecked", cause_of_many_climates(written),
                        fmt::format("Only the first {} of {} climates were checked. `almanacctl "
                                    "climate report` checks them all.",
                                    most, groups.size())});
  }
  return warnings;
}

}  // namespace almanac::climate
