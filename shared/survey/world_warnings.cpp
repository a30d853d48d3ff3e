#include <algorithm>

#include "shared/survey/warnings.hpp"
#include "shared/weather/base_heat.hpp"

namespace almanac::climate {
namespace {

// For check_world(): the days of weather and of temperatures in one climate, and the days of
// temperatures in all climates together.
constexpr int kWeatherDays = 3'600;
constexpr int kTemperatureDays = 240;
constexpr int kMaxTemperatureDays = 24'000;

constexpr std::size_t kMaxZonesOffMap = 10;

void check_thresholds(const sky::WeatherRules& weather, Warnings& warnings) {
  struct Threshold {
    std::string_view key;
    sky::Micro heat;
    double least_c;
    double most_c;
  };
  for (const auto& [key, heat, least_c, most_c] :
       {Threshold{"cold_threshold", weather.cold_threshold, -90, 60},
        {"hot_threshold", weather.hot_threshold, -90, 60},
        {"freezing_threshold", weather.freezing_threshold, -20, 12},
        {"thaw_threshold", weather.thaw_threshold, -20, 12}}) {
    const double celsius = to_celsius(heat, weather).value();
    if (celsius >= least_c && celsius <= most_c) continue;
    warnings.push_back(
        {"unlikely_threshold", fmt::format("weather.{}", key),
         fmt::format("A heat of {0} is {1:.0f}°C. If you mean {0}°C, write {2:.2f}.", heat.value(),
                     celsius,
                     (heat - weather.temp_at_zero_c).value() / weather.degrees_per_heat.value())});
  }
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

void check_fronts(const sky::SkyConfig& rules, Warnings& warnings) {
  if (!rules.weather.fronts) return;
  const auto warn = [&](std::string key) {
    warnings.push_back({"unused_key", std::move(key),
                        "It has no effect under [weather.fronts], whose size and speed set how "
                        "long weather lasts."});
  };
  const sky::WeatherRules usual;
  if (rules.weather.period_hours != usual.period_hours) warn("weather.period_hours");
  if (rules.weather.momentum != usual.momentum) warn("weather.momentum");
  const auto has_rows = [](const auto& each) { return each.transitions.has_value(); };
  const auto chained = std::ranges::find_if(rules.biomes, [&](const auto& biome) {
    return has_rows(biome.second) || std::ranges::any_of(biome.second.seasons.values, has_rows);
  });
  if (chained != rules.biomes.end()) warn(fmt::format("biomes.{}.transitions", chained->first));
}

void check_zones(const config::Settings& settings, Warnings& warnings) {
  const sky::Rect map = tiles_of(settings.world.map);
  std::size_t count = 0;
  for (const sky::ZoneRules& zone : settings.sky.zones) {
    if (!intersection(bounds(zone.shape), map).empty() || ++count > kMaxZonesOffMap) continue;
    warnings.push_back(
        {"zone_off_map",
         fmt::format("zones.{}.{}", zone.id,
                     std::holds_alternative<sky::Rect>(zone.shape) ? "rect" : "polygon"),
         fmt::format("The zone is off the map, which is {} by {} tiles, so no player can reach it.",
                     map.width, map.height)});
  }
  if (count > kMaxZonesOffMap)
    warnings.push_back(
        {"zone_off_map", "zones", fmt::format("{} zones in all are off the map.", count)});
}

}  // namespace

Warnings world_warnings(const config::Settings& settings) {
  Warnings warnings;
  check_thresholds(settings.sky.weather, warnings);
  check_calendar(settings.clock.calendar.rules(), warnings);
  check_fronts(settings.sky, warnings);
  check_zones(settings, warnings);
  return warnings;
}

Warnings check_world(const config::Settings& settings) {
  // The seed is always the same, so that a file gets the same warnings wherever it is checked.
  const auto timeline = sky::Timeline::natural(Seed{1}, settings.clock.calendar, settings.sky);
  const sky::CompiledSky& rules = timeline.rules_at({});
  const int days_a_year = rules.calendar().year_span(kFirstMoment).days();
  const int temperature_years = std::max(1, kTemperatureDays / days_a_year);
  const auto most =
      static_cast<std::size_t>(kMaxTemperatureDays / (temperature_years * days_a_year));
  const auto groups = zones_by_climate(rules);

  Warnings warnings = world_warnings(settings);
  for (std::size_t i = 0; i < std::min(groups.size(), most); ++i) {
    const sky::Zone& zone = groups[i].front();
    const Survey seasons =
        survey(timeline, zone, std::max(1, kWeatherDays / days_a_year), temperature_years);
    for (Warning& warning : climate_warnings(zone, rules.biome_of(zone), seasons)) {
      // A key that several climates share is named once.
      const bool is_known = std::ranges::any_of(warnings, [&](const Warning& earlier) {
        return earlier.kind == warning.kind && earlier.key == warning.key;
      });
      if (!is_known) warnings.push_back(std::move(warning));
    }
  }
  if (groups.size() > most) {
    warnings.push_back({"unchecked", "biomes",
                        fmt::format("Only the first {} of {} climates were checked. `almanacctl "
                                    "climate report` checks them all.",
                                    most, groups.size())});
  }
  return warnings;
}

}  // namespace almanac::climate
