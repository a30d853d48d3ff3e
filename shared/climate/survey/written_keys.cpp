#include "shared/climate/survey/written_keys.hpp"

#include "shared/game/config/world_file.hpp"
#include "shared/sky/config/diff.hpp"

namespace almanac::climate {
namespace {

bool has_built_in_biomes(const config::Settings& settings) {
  auto biomes = config::built_in_world().sky.biomes;
  for (auto& [id, biome] : biomes) biome.seasons.adopt(settings.clock.calendar.seasons());
  return settings.sky.biomes == biomes &&
         game_of(settings).grounds == game_of(config::built_in_world()).grounds;
}

// What a file gets if it has the same calendar, and only an empty table for any fronts.
sky::WeatherRules default_weather(const config::Settings& settings) {
  sky::WeatherRules weather;
  if (settings.sky.weather.fronts) weather.fronts.emplace();
  if (const auto& seasons = settings.clock.calendar.rules().seasons; !seasons.empty()) {
    weather.season_weight_mult.values.assign(seasons.size(), {});
    weather.season_heat.adopt(seasons);
  }
  return weather;
}

}  // namespace

WrittenKeys::WrittenKeys(const config::Settings& settings) {
  config::Settings written = settings;
  written.sky.zones.clear();
  written.events.clear();
  config::Settings defaults = written;
  defaults.sky.weather = default_weather(settings);
  if (!has_built_in_biomes(settings)) {
    for (auto& [id, biome] : defaults.sky.biomes) {
      keys_.insert("biomes." + id);
      biome = {};
      biome.seasons.adopt(settings.clock.calendar.seasons());
    }
  }
  for (config::KeyChange& change : config::diff(std::move(defaults), std::move(written)).keys)
    keys_.insert(std::move(change.key));

  const sky::CalendarRules& calendar = settings.clock.calendar.rules();
  if (settings.sky.weather.fronts) keys_.emplace("weather.fronts");
  const sky::MapRules& map = settings.sky.map_rules;
  if (map.has(sky::Layer::kHeights)) keys_.emplace("map.height_range_m");
  if (map.has(sky::Layer::kWarmth)) keys_.emplace("map.warmth_range_c");
  if (!calendar.seasons.empty()) keys_.emplace("calendar.seasons");
  if (!calendar.months.empty()) keys_.emplace("calendar.months");
  if (calendar.days_per_season != sky::CalendarRules().days_per_season)
    keys_.emplace("world_clock.days_per_season");
}

bool WrittenKeys::has(const std::string& key) const {
  const std::string table = key + '.';
  const auto inner = keys_.lower_bound(table);
  return keys_.contains(key) || (inner != keys_.end() && inner->starts_with(table));
}

}  // namespace almanac::climate
