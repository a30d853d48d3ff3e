#include "shared/config/schema.hpp"

#include "shared/config/codecs.hpp"
#include "shared/config/play_schema.hpp"
#include "shared/config/settlement_schema.hpp"
#include "shared/text/unicode.hpp"

namespace almanac::config {
namespace {

using sky::kAll;

constexpr std::size_t kMaxZones = 10'000;
constexpr std::size_t kMaxEvents = 1'000;

constexpr Text kName{text::kMaxNameLength};
constexpr Fixed kWeight{0, 1e6};
constexpr Fixed kMultiplier{0, 1000};
constexpr Fixed kChance{0, 1};
constexpr Fixed kHeat{-1000, 1000};
constexpr Fixed kHeatSpread{0, 1000};
constexpr Fixed kCelsius{-1000, 1000};
constexpr Number kLatitude{-90, 90};
constexpr Number kShare{0, 1};
constexpr Number kFactor{0, 100};
constexpr Whole kPriority{-1'000'000, 1'000'000};

// States that the file leaves out keep their current value.
void describe_by_state(Form& form, std::string_view key, sky::Weights& figures, Fixed range) {
  form.table(key, Form::Layout::kInline, [&](Form& row) {
    for (const auto state : kAll<sky::State>) row.field(name(state), figures[state], range);
  });
}

// States that the file leaves out have no weight.
void describe_weights(Form& form, std::string_view key, std::optional<sky::Weights>& weights) {
  if (!form.has(key, weights.has_value())) return;
  describe_by_state(form, key, weights ? *weights : weights.emplace(), kWeight);
}

void describe_transitions(Form& form, std::optional<sky::Transitions>& transitions) {
  if (!form.has("transitions", transitions.has_value())) return;
  auto& rows = transitions ? *transitions : transitions.emplace();
  form.section("transitions", [&](Form& table) {
    for (const auto state : kAll<sky::State>) describe_weights(table, name(state), rows[state]);
  });
}

void describe_map(Form& form, WorldSettings& world) {
  constexpr Whole kPlots{1, terrain::kMaxPlotsPerSide};
  form.field("name", world.name, kName);
  form.field("seed", world.seed, SeedNumber{});
  form.field("width_plots", world.map.width_plots, kPlots);
  form.field("height_plots", world.map.height_plots, kPlots);
  form.field("metres_per_tile", world.metres_per_tile, Number{0.01, 1000});
}

void describe_clock(Form& form, ClockSettings& clock) {
  form.field("day_length_minutes", clock.day_length_minutes, Fixed{0.01, 1e6});
  form.field("days_per_season", clock.calendar.days_per_season, Whole{1, sky::kMaxDaysPerSeason});
  form.field("start", clock.start, StartMoment{clock.calendar});
  form.field("empty_scale", clock.empty_scale, Fixed{0, 100});
  form.field("downtime", clock.downtime, Choice<Downtime>{});
  form.field("anchor", clock.anchor, Instant{});
}

void describe_rolls(Form& form, sky::WeatherRules& weather) {
  form.field("default_biome_id", weather.default_biome_id, kName);
  form.field("period_hours", weather.period_hours, Whole{1, 24});
  form.field("momentum", weather.momentum, kChance);
  form.field("heavy_intensity", weather.heavy_intensity, kChance);
  form.field("match_temperature", weather.match_temperature, Flag{});
  form.field("snow_max_c", weather.snow_max_c, kCelsius);
  form.field("rain_min_c", weather.rain_min_c, kCelsius);
  form.section("season_weight_mult", [&](Form& seasons) {
    for (const auto season : kAll<sky::Season>) {
      describe_by_state(seasons, name(season), weather.season_weight_mult[season], kMultiplier);
    }
  });
}

void describe_heat(Form& form, sky::WeatherRules& weather) {
  form.field("temp_at_zero_c", weather.temp_at_zero_c, kCelsius);
  form.field("degrees_per_heat", weather.degrees_per_heat, Fixed{0.001, 1000});
  describe_by_state(form, "heat_delta", weather.heat_delta, kHeat);
  form.field("diurnal_amplitude", weather.diurnal_amplitude, kHeatSpread);
  form.field("jitter", weather.jitter, kHeatSpread);
  form.field("blend_minutes", weather.blend_minutes, Whole{0, 1440});
  form.field("cold_threshold", weather.cold_threshold, kHeat);
  form.field("hot_threshold", weather.hot_threshold, kHeat);
  form.field("freezing_threshold", weather.freezing_threshold, kHeat);
  form.field("thaw_threshold", weather.thaw_threshold, kHeat);
  form.section("season_heat", [&](Form& seasons) {
    for (const auto season : kAll<sky::Season>) {
      seasons.field(name(season), weather.season_heat[season], Curve{kHeat});
    }
  });
}

void describe_exposure(Form& form, sky::ExposureRules& exposure) {
  constexpr Number kSpan{0.001, 1000};
  form.field("hot_thirst_mult_min", exposure.hot_thirst_mult_min, kFactor);
  form.field("hot_thirst_mult_max", exposure.hot_thirst_mult_max, kFactor);
  form.field("hot_span", exposure.hot_span, kSpan);
  form.field("cold_hunger_mult_min", exposure.cold_hunger_mult_min, kFactor);
  form.field("cold_hunger_mult_max", exposure.cold_hunger_mult_max, kFactor);
  form.field("cold_span", exposure.cold_span, kSpan);
  form.field("cold_stamina_regen_min", exposure.cold_stamina_regen_min, kShare);
}

void describe_effects(Form& form, sky::Effects& effects) {
  form.field("visibility_m", effects.visibility_m, Number{0, 1e6});
  form.field("movement_mult", effects.movement_mult, Number{0.01, 100});
  form.field("audio_masking", effects.audio_masking, kShare);
  form.field("particles", effects.particles, kFactor);
  form.field("light", effects.light, kShare);
  form.field("wind_mps", effects.wind_mps, kFactor);
  form.field("wetting", effects.wetting, kFactor);
}

void describe_weather(Form& form, sky::WeatherRules& weather) {
  describe_rolls(form, weather);
  describe_heat(form, weather);
  describe_exposure(form, weather.exposure);
  form.field("latitude", weather.latitude, kLatitude);
  form.field("moon_cycle_days", weather.moon_cycle_days, Whole{2, 4 * sky::kMaxDaysPerSeason});
  form.field("wind_from_deg", weather.wind_from_deg, Number{0, 360});
  form.field("drying_hours", weather.drying_hours, Whole{1, 72});
  form.field("lightning_per_hour", weather.lightning_per_hour, Fixed{0, 6});
  form.field("forecast_horizon_hours", weather.forecast_horizon_hours, Whole{0, 1'000'000});
  describe_by_state(form, "growth_mult", weather.growth_mult, Fixed{0, 100});
  form.section("effects", [&](Form& looks) {
    for (const auto look : kAll<sky::Look>) {
      looks.table(name(look), Form::Layout::kInline,
                  [&](Form& row) { describe_effects(row, weather.effects[look]); });
    }
  });
}

void describe_biome_season(Form& form, sky::BiomeSeason& season) {
  describe_weights(form, "weather_weights", season.weather_weights);
  form.field("momentum", season.momentum, kChance);
  form.field("season_heat", season.season_heat, Curve{kHeat});
  form.field("diurnal_amplitude", season.diurnal_amplitude, kHeatSpread);
  form.field("jitter", season.jitter, kHeatSpread);
  describe_transitions(form, season.transitions);
}

void describe_biome(Form& form, sky::Biome& biome) {
  // Weights in a file replace all of the defaults, so a reader clears them first.
  const bool is_read = form.has("weather_weights", false);
  if (is_read) biome.weather_weights = {};
  describe_by_state(form, "weather_weights", biome.weather_weights, kWeight);
  form.field("heat_bias", biome.heat_bias, kHeat);
  form.field("snow_capable", biome.snow_capable, Flag{});
  describe_transitions(form, biome.transitions);
  for (const auto season : kAll<sky::Season>) {
    form.section(name(season),
                 [&](Form& own) { describe_biome_season(own, biome.seasons[season]); });
  }
}

void describe_biomes(Form& form, Settings& settings) {
  auto& biomes = settings.sky.biomes;
  std::vector<std::string> held;
  held.reserve(biomes.size());
  for (const auto& [id, biome] : biomes) held.push_back(id);
  for (const auto& key : form.own_keys(held)) {
    const auto id = text::clean_line("a biome's id", key, text::kMaxNameLength);
    if (!id) form.complain(key, id.error().message);
    if (id && *id != key && biomes.contains(*id)) form.complain(key, "this biome is given twice");
    form.section(key, [&](Form& biome) {
      describe_biome(biome, biomes[id.value_or(key)]);
      describe_ground(biome, settings.grounds[id.value_or(key)]);
    });
  }
}

void describe_zone(Form& form, sky::ZoneRules& zone) {
  form.required("id", zone.id, kName);
  if (form.has("was", !zone.was.empty())) form.field("was", zone.was, Ids{});
  form.field("name", zone.name, kName);
  form.required("biome", zone.biome, kName);
  if (form.is_first_of("rect", "polygon", std::holds_alternative<sky::Rect>(zone.shape))) {
    form.field("rect", zone.shape, RectShape{});
  } else {
    form.field("polygon", zone.shape, PolygonShape{});
  }
  form.field("priority", zone.priority, kPriority);
  form.field("latitude", zone.latitude, kLatitude);
}

void describe_event_time(Form& form, RecurringEvent& event) {
  int given = 0;
  for (const auto& [key, clock] : {std::pair{"game_hour", EventClock::kGame},
                                   {"utc_hour", EventClock::kUtc},
                                   {"local_time", EventClock::kLocal}}) {
    if (!form.has(key, event.clock == clock)) continue;
    ++given;
    event.clock = clock;
    if (clock == EventClock::kLocal) {
      form.field(key, event.at, WeeklyTime{});
    } else {
      form.field(key, event.at.time_of_day, TimeOfDay{});
    }
  }
  if (given != 1)
    form.complain("game_hour", "expected exactly one of game_hour, utc_hour and local_time");
  if (event.clock == EventClock::kLocal) {
    form.required("time_zone", event.time_zone, TimeZoneName{});
  } else if (form.has("time_zone", false)) {
    form.complain("time_zone", "this key goes only with local_time");
  }
}

void describe_event_weather(Form& form, EventWeather& weather, const sky::Calendar& calendar) {
  form.required("zone", weather.zone, kName);
  form.required("kind", weather.kind, Choice<sky::Look>{});
  form.required("for", weather.length, AnyLength{calendar});
  form.field("intensity", weather.intensity, kChance);
  form.field("priority", weather.priority, kPriority);
}

void describe_event(Form& form, RecurringEvent& event, const sky::Calendar& calendar) {
  form.required("id", event.id, kName);
  describe_event_time(form, event);
  form.field("warning", event.warning, Duration{std::chrono::seconds(1), kDay - kMinute});
  form.field("on_skip", event.on_skip, Choice<SkipPolicy>{});
  form.field("message", event.message, Text{text::kMaxLineLength});
  if (!form.has("weather", event.weather.has_value())) return;
  form.table("weather", Form::Layout::kInline, [&](Form& row) {
    describe_event_weather(row, event.weather ? *event.weather : event.weather.emplace(), calendar);
  });
}

template <class Item, class Describe>
void describe_list(Form& form, std::string_view key, std::vector<Item>& items, std::size_t limit,
                   Describe describe_item) {
  items.resize(form.count(key, items.size(), limit));
  for (std::size_t i = 0; i < items.size(); ++i) {
    form.item(key, i, [&](Form& item) { describe_item(item, items[i]); });
  }
}

}  // namespace

void describe_zones(Form& file, std::vector<sky::ZoneRules>& zones) {
  describe_list(file, "zones", zones, kMaxZones, describe_zone);
}

void describe_world(Form& file, Settings& settings) {
  file.section("world", [&](Form& form) { describe_map(form, settings.world); });
  file.section("world_clock", [&](Form& form) { describe_clock(form, settings.clock); });
  file.section("weather", [&](Form& form) { describe_weather(form, settings.sky.weather); });
  file.section("biomes", [&](Form& form) { describe_biomes(form, settings); });
  describe_game(file, settings);
  describe_settlements(file, settings);
  describe_zones(file, settings.sky.zones);
  describe_list(file, "events", settings.events, kMaxEvents,
                [&](Form& form, RecurringEvent& event) {
                  describe_event(form, event, settings.clock.calendar);
                });
}

}  // namespace almanac::config
