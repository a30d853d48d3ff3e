#include "shared/sky/config/consistency.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/sky/config/cyclone_schema.hpp"
#include "shared/sky/config/map_schema.hpp"
#include "shared/sky/config/place_schema.hpp"
#include "shared/sky/kinds/kinds.hpp"
#include "shared/sky/weather/climate.hpp"
#include "shared/sky/zones/zone_list.hpp"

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

void check_fronts(const sky::FrontRules& fronts, Problems& problems) {
  if (fronts.cell_tiles > fronts.size_tiles) {
    problems.push_back(
        {"weather.fronts.cell_tiles",
         fmt::format("a cell of {} tiles is larger than a whole system; expected no more than "
                     "size_tiles ({})",
                     fronts.cell_tiles, fronts.size_tiles)});
  }
  if (fronts.speed_tiles_per_hour > sky::Micro(fronts.size_tiles)) {
    problems.push_back(
        {"weather.fronts.speed_tiles_per_hour",
         fmt::format("at {} a whole system would pass in under an hour; expected no more than "
                     "size_tiles ({})",
                     fronts.speed_tiles_per_hour.value(), fronts.size_tiles)});
  }
}

std::optional<Problem> check_season(const Settings& settings, const sky::Kinds& kinds,
                                    const std::string& id, sky::SeasonIndex index) {
  const sky::Biome& biome = settings.sky.biomes.at(id);
  const auto climate = sky::resolve_climate(settings.sky.weather, kinds, biome, index);
  const auto& own = biome.seasons[index];
  const std::string& season = settings.clock.calendar[index].id;
  const auto path = [&](bool is_own, std::string_view key) {
    return is_own ? fmt::format("biomes.{}.{}.{}", id, season, key)
                  : fmt::format("biomes.{}.{}", id, key);
  };
  constexpr std::string_view kCauses = "after the season's multipliers and the snow rule";
  if (climate.weights.empty()) {
    return Problem{
        path(own.weather_weights.has_value(), "weather_weights"),
        fmt::format("expected a weight above 0, but none is left in {} {}", season, kCauses)};
  }
  const auto stuck = climate.dead_end();
  if (!stuck) return std::nullopt;
  const auto rows = path(own.transitions.has_value(), "transitions");
  if ((own.transitions ? own.transitions : biome.transitions)->contains(*stuck)) {
    return Problem{fmt::format("{}.{}", rows, kinds.of(*stuck).id()),
                   fmt::format("this row has no weight left in {} {}", season, kCauses)};
  }
  return Problem{rows, fmt::format("expected a row for {}, which can be reached in {}",
                                   kinds.of(*stuck).id(), season)};
}

void check_climates(const Settings& settings, const sky::Kinds& kinds, Problems& problems) {
  for (const auto& [id, biome] : settings.sky.biomes) {
    for (const auto season : settings.clock.calendar.season_indexes()) {
      if (auto problem = check_season(settings, kinds, id, season)) {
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
  for (std::size_t i = 0; i < rules.places.size(); ++i) {
    if (auto& biome = rules.places[i].biome) resolve(fmt::format("places[{}].biome", i), *biome);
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

void check_step(const RecurringEvent& event, const EventWeather& step, const std::string& path,
                const sky::Kinds& kinds, sky::Micro heavy, Problems& problems) {
  const bool is_in_game = event.clock == EventClock::kGame;
  if (is_in_game && (step.length.is_real || step.length.duration % kMinute != GameDuration(0)))
    problems.push_back({path + ".for", "an event on the game's clock lasts whole game minutes"});
  if (step.after && (!is_in_game || *step.after % kMinute != GameDuration(0)))
    problems.push_back(
        {path + ".after", "this is whole game minutes, and goes only with the game's clock"});
  const auto kind = kinds.find_typed(step.kind);
  if (!kind) problems.push_back({path + ".kind", kind.error().message});
  if (kind && kind->heavy && step.intensity.value_or(heavy) < heavy)
    problems.push_back({path + ".intensity", fmt::format("{} needs at least {}",
                                                         kinds.of(*kind).name(), heavy.value())});
}

void check_event_weather(const Settings& settings, const sky::Kinds& kinds, Problems& problems) {
  const auto& events = settings.events;
  const auto count = static_cast<std::size_t>(std::ranges::count_if(events, [](const auto& event) {
    return event.clock == EventClock::kGame && !event.weather.empty();
  }));
  if (count > sky::kMaxEventsWithWeather) {
    problems.push_back(
        {"events", fmt::format("{} bring weather on the game's clock, and the limit is {}", count,
                               sky::kMaxEventsWithWeather)});
  } else if (const auto steps = settings.sky.event_weather.size(); steps > sky::kMaxEventSteps) {
    problems.push_back(
        {"events", fmt::format("their weather has {} steps in all, and the limit is {}", steps,
                               sky::kMaxEventSteps)});
  }
  if (std::ranges::all_of(events, [](const auto& event) { return event.weather.empty(); })) return;
  const sky::ZoneList zones(Seed{}, settings.sky.zones);
  for (std::size_t i = 0; i < events.size(); ++i) {
    const auto& steps = events[i].weather;
    const auto key = fmt::format("events[{}].weather", i);
    if (steps.size() > 1 && events[i].clock != EventClock::kGame)
      problems.push_back({key, "a list of steps goes only with the game's clock"});
    for (std::size_t j = 0; j < steps.size() && problems.size() < kMaxSuggestions; ++j) {
      const auto path = steps.size() == 1 ? key : fmt::format("{}[{}]", key, j);
      if (sky::ZoneId(steps[j].zone) != sky::ZoneId::all() && !zones.find_typed(steps[j].zone))
        problems.push_back({path + ".zone", zones.unknown(steps[j].zone).value().message});
      check_step(events[i], steps[j], path, kinds, settings.sky.weather.heavy_intensity, problems);
    }
  }
}

}  // namespace

std::vector<Problem> check_consistency(Settings& settings) {
  Problems problems;
  check_weather(settings.sky.weather, problems);
  if (const auto& fronts = settings.sky.weather.fronts) check_fronts(*fronts, problems);
  const sky::Kinds kinds(settings.sky.weather);
  check_climates(settings, kinds, problems);
  resolve_biomes(settings.sky, problems);
  const std::set reserved{sky::ZoneId::unzoned().key(), sky::ZoneId::all().key()};
  check_ids("zones", settings.sky.zones, reserved, problems);
  check_former_ids(settings.sky.zones, reserved, problems);
  check_map(settings, problems);
  check_places(settings, kinds, problems);
  check_cyclones(settings, kinds, problems);
  check_ids("events", settings.events, {}, problems);
  check_event_weather(settings, kinds, problems);
  settings.extension->resolve(settings, kinds, problems);
  for (const auto& [key, scale] : {std::pair{"world_clock.empty_scale", settings.clock.empty_scale},
                                   {"world_clock.night_scale", settings.clock.night_scale}}) {
    if (settings.clock.anchor && scale != sky::Micro(1))
      problems.push_back({key, "an anchored clock never changes its pace, so this must be 1"});
  }
  if (settings.clock.time_zone && !settings.clock.anchor)
    problems.push_back({"world_clock.time_zone", "this key goes only with an anchor"});
  return problems;
}

std::vector<Problem> check_event_days(const Settings& settings) {
  Problems problems;
  for (std::size_t i = 0; i < settings.events.size(); ++i) {
    const auto& on = settings.events[i].on;
    if (const auto signs = sky::check_signs(on ? on->typed : "", settings.clock.calendar); !signs)
      problems.push_back({fmt::format("events[{}].on", i), signs.error().message});
  }
  return problems;
}

}  // namespace almanac::config
