#include "shared/config/consistency.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "shared/text/suggest.hpp"
#include "shared/text/unicode.hpp"
#include "shared/weather/climate.hpp"
#include "shared/weather/zone_list.hpp"

namespace almanac::config {
namespace {

using Problems = std::vector<Problem>;

constexpr std::size_t kMaxSuggestions = 20;

void check_weather(const sky::WeatherRules& weather, Problems& problems) {
  if (24 % weather.period_hours != 0) {
    problems.push_back(
        {"weather.period_hours",
         fmt::format("expected a divisor of 24 (1, 2, 3, 4, 6, 8, 12 or 24), but found {}",
                     weather.period_hours)});
  }
  const auto in_order = [&](std::string_view low_key, double low, std::string_view high_key,
                            double high) {
    if (low <= high) return;
    problems.push_back(
        {fmt::format("weather.{}", low_key),
         fmt::format("expected no more than {} ({}), but found {}", high_key, high, low)});
  };
  const auto& exposure = weather.exposure;
  in_order("cold_threshold", weather.cold_threshold.value(), "hot_threshold",
           weather.hot_threshold.value());
  in_order("freezing_threshold", weather.freezing_threshold.value(), "thaw_threshold",
           weather.thaw_threshold.value());
  in_order("rain_min_c", weather.rain_min_c.value(), "snow_max_c", weather.snow_max_c.value());
  in_order("hot_thirst_mult_min", exposure.hot_thirst_mult_min, "hot_thirst_mult_max",
           exposure.hot_thirst_mult_max);
  in_order("cold_hunger_mult_min", exposure.cold_hunger_mult_min, "cold_hunger_mult_max",
           exposure.cold_hunger_mult_max);
}

std::optional<Problem> check_season(const sky::WeatherRules& weather, const std::string& id,
                                    const sky::Biome& biome, sky::Season season) {
  const auto climate = sky::resolve_climate(weather, biome, season);
  const auto& own = biome.seasons[season];
  const auto path = [&](bool is_own, std::string_view key) {
    return is_own ? fmt::format("biomes.{}.{}.{}", id, name(season), key)
                  : fmt::format("biomes.{}.{}", id, key);
  };
  constexpr std::string_view kCauses = "after the season's multipliers and the snow rule";
  if (sky::total(climate.weights) == sky::Micro()) {
    return Problem{
        path(own.weather_weights.has_value(), "weather_weights"),
        fmt::format("expected a weight above 0, but none is left in {} {}", name(season), kCauses)};
  }
  const auto stuck = sky::dead_end(climate);
  if (!stuck || !climate.transitions) return std::nullopt;
  const auto rows = path(own.transitions.has_value(), "transitions");
  if ((*climate.transitions)[*stuck]) {
    return Problem{fmt::format("{}.{}", rows, name(*stuck)),
                   fmt::format("this row has no weight left in {} {}", name(season), kCauses)};
  }
  return Problem{rows, fmt::format("expected a row for {}, which can be reached in {}",
                                   name(*stuck), name(season))};
}

void check_climates(const sky::SkyConfig& rules, Problems& problems) {
  for (const auto& [id, biome] : rules.biomes) {
    for (const auto season : sky::kAll<sky::Season>) {
      if (auto problem = check_season(rules.weather, id, biome, season)) {
        problems.push_back(std::move(*problem));
        break;
      }
    }
  }
}

void resolve_biomes(sky::SkyConfig& rules, Problems& problems) {
  std::map<std::string, std::string> by_folded;
  std::vector<std::string> ids;
  for (const auto& [id, biome] : rules.biomes) {
    ids.push_back(id);
    if (!by_folded.emplace(text::fold(id), id).second) {
      problems.push_back({"biomes." + id, "another biome has this id, in other letter case"});
    }
  }
  const auto resolve = [&](std::string path, std::string& reference) {
    if (const auto found = by_folded.find(text::fold(reference)); found != by_folded.end()) {
      reference = found->second;
    } else if (problems.size() < kMaxSuggestions) {
      problems.push_back(
          {std::move(path), fmt::format("no biome is called {}; {}", text::quote(reference),
                                        text::suggest(reference, ids))});
    }
  };
  resolve("weather.default_biome_id", rules.weather.default_biome_id);
  for (std::size_t i = 0; i < rules.zones.size(); ++i) {
    resolve(fmt::format("zones[{}].biome", i), rules.zones[i].biome);
  }
}

template <class Item>
void check_ids(std::string_view key, const std::vector<Item>& items,
               const std::set<std::string>& reserved, Problems& problems) {
  std::set<std::string> seen;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto folded = text::fold(items[i].id);
    const bool is_reserved = reserved.contains(folded);
    if (!is_reserved && seen.insert(folded).second) continue;
    problems.push_back(
        {fmt::format("{}[{}].id", key, i),
         fmt::format("expected an id of its own, but {} is {}", text::quote(items[i].id),
                     is_reserved ? "reserved" : "used twice")});
  }
}

// An earlier id still leads to its zone, so no other zone may have it.
void check_former_ids(const std::vector<sky::ZoneRules>& zones,
                      const std::set<std::string>& reserved, Problems& problems) {
  std::map<std::string, std::size_t> owners;
  for (std::size_t i = 0; i < zones.size(); ++i) owners.emplace(text::fold(zones[i].id), i);
  for (std::size_t i = 0; i < zones.size(); ++i) {
    for (const auto& id : zones[i].was) {
      const std::size_t owner = owners.emplace(text::fold(id), i).first->second;
      if (owner == i && !reserved.contains(text::fold(id))) continue;
      problems.push_back(
          {fmt::format("zones[{}].was", i),
           owner == i
               ? fmt::format("{} is reserved", text::quote(id))
               : fmt::format("{} also belongs to the zone {}, and an id leads to one zone only",
                             text::quote(id), text::quote(zones[owner].id))});
    }
  }
}

void check_event_weather(const Settings& settings, Problems& problems) {
  const auto& events = settings.events;
  if (std::ranges::none_of(events, [](const auto& event) { return event.weather.has_value(); }))
    return;
  const sky::ZoneList zones(Seed{}, settings.sky.zones);
  const sky::Micro heavy = settings.sky.weather.heavy_intensity;
  for (std::size_t i = 0; i < events.size() && problems.size() < kMaxSuggestions; ++i) {
    const auto& weather = events[i].weather;
    if (!weather) continue;
    const auto path = fmt::format("events[{}].weather", i);
    if (events[i].clock == EventClock::kGame)
      problems.push_back({path, "only an event with utc_hour or local_time can bring weather"});
    if (sky::ZoneId(weather->zone) != sky::ZoneId::all() && !zones.find_typed(weather->zone))
      problems.push_back({path + ".zone", zones.unknown(weather->zone).value().message});
    if (is_heavy(weather->kind) && weather->intensity.value_or(heavy) < heavy)
      problems.push_back({path + ".intensity",
                          fmt::format("{} needs at least {}", name(weather->kind), heavy.value())});
  }
}

}  // namespace

std::vector<Problem> check_consistency(Settings& settings) {
  Problems problems;
  check_weather(settings.sky.weather, problems);
  check_climates(settings.sky, problems);
  resolve_biomes(settings.sky, problems);
  const std::set reserved{sky::ZoneId::unzoned().key(), sky::ZoneId::all().key()};
  check_ids("zones", settings.sky.zones, reserved, problems);
  check_former_ids(settings.sky.zones, reserved, problems);
  check_ids("events", settings.events, {}, problems);
  check_event_weather(settings, problems);
  if (settings.clock.anchor && settings.clock.empty_scale != sky::Micro(1))
    problems.push_back(
        {"world_clock.empty_scale", "an anchored clock never changes its pace, so this must be 1"});
  return problems;
}

}  // namespace almanac::config
