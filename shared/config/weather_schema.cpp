#include "shared/config/weather_schema.hpp"

#include "shared/config/calendar_schema.hpp"
#include "shared/config/kind_schema.hpp"
#include "shared/config/play_schema.hpp"
#include "shared/text/unicode.hpp"
#include "shared/weather/travel.hpp"

namespace almanac::config {
namespace {

using sky::kAll;

constexpr Fixed kWeight{0, 1e6};
constexpr Fixed kMultiplier{0, 1000};
constexpr Fixed kHeatSpread{0, 1000};
constexpr Fixed kCelsius{-1000, 1000};

// Calls visit(id, number) for each kind that a roll can give.
template <class Visit>
void for_each_kind(const sky::WeatherRules& weather, Visit visit) {
  for (const auto state : kAll<sky::State>) visit(name(state), sky::KindNumber(state));
  for (std::size_t i = 0; i < weather.own_kinds.size(); ++i)
    visit(weather.own_kinds[i].id, sky::KindNumber(sky::kCount<sky::State> + i));
}

// Kinds that the file leaves out keep their current value.
template <int kUsual>
void describe_by_kind(Form& form, std::string_view key, sky::ByKind<kUsual>& figures, Fixed range,
                      const sky::WeatherRules& weather) {
  form.table(key, Form::Layout::kInline, [&](Form& row) {
    for_each_kind(weather, [&](std::string_view id, sky::KindNumber kind) {
      sky::Micro figure = figures[kind];
      if (!row.has(id, !kind.is_own() || figure != sky::Micro(kUsual))) return;
      row.field(id, figure, range);
      figures.set(kind, figure);
    });
  });
}

// A world's own kinds may be listed here too, but are written back in their own tables.
void describe_by_state(Form& form, std::string_view key,
                       sky::Table<sky::State, sky::Micro>& figures, Fixed range,
                       std::vector<sky::KindRules>& own_kinds,
                       std::optional<sky::Micro> sky::KindRules::*own_figure) {
  form.table(key, Form::Layout::kInline, [&](Form& row) {
    for (const auto state : kAll<sky::State>) row.field(name(state), figures[state], range);
    for (sky::KindRules& kind : own_kinds) {
      if (row.has(kind.id, false)) row.field(kind.id, kind.*own_figure, range);
    }
  });
}

// Kinds that the file leaves out have no weight.
void describe_weights(Form& form, std::optional<sky::Weights>& weights,
                      const sky::WeatherRules& weather) {
  if (!form.has("weather_weights", weights.has_value())) return;
  describe_by_kind(form, "weather_weights", weights ? *weights : weights.emplace(), kWeight,
                   weather);
}

void describe_transitions(Form& form, std::optional<sky::Transitions>& transitions,
                          const sky::WeatherRules& weather) {
  if (!form.has("transitions", transitions.has_value())) return;
  auto& rows = transitions ? *transitions : transitions.emplace();
  form.section("transitions", [&](Form& table) {
    for_each_kind(weather, [&](std::string_view id, sky::KindNumber kind) {
      if (table.has(id, rows.contains(kind)))
        describe_by_kind(table, id, rows[kind], kWeight, weather);
    });
  });
}

void describe_rolls(Form& form, sky::WeatherRules& weather, const sky::CalendarRules& calendar) {
  form.field("default_biome_id", weather.default_biome_id, kName);
  form.field("period_hours", weather.period_hours, Whole{1, 24});
  form.field("momentum", weather.momentum, kChance);
  form.field("heavy_intensity", weather.heavy_intensity, kChance);
  form.field("match_temperature", weather.match_temperature, Flag{});
  form.field("snow_max_c", weather.snow_max_c, kCelsius);
  form.field("rain_min_c", weather.rain_min_c, kCelsius);
  form.section("season_weight_mult", [&](Form& seasons) {
    for_each_season(seasons, calendar, weather.season_weight_mult,
                    [&](Form& table, std::string_view id, sky::Multipliers& multipliers) {
                      describe_by_kind(table, id, multipliers, kMultiplier, weather);
                    });
  });
}

void describe_heat(Form& form, sky::WeatherRules& weather, const sky::CalendarRules& calendar) {
  form.field("temp_at_zero_c", weather.temp_at_zero_c, kCelsius);
  form.field("degrees_per_heat", weather.degrees_per_heat, Fixed{0.001, 1000});
  describe_by_state(form, "heat_delta", weather.heat_delta, kHeat, weather.own_kinds,
                    &sky::KindRules::heat_delta);
  form.field("diurnal_amplitude", weather.diurnal_amplitude, kHeatSpread);
  form.field("jitter", weather.jitter, kHeatSpread);
  form.field("blend_minutes", weather.blend_minutes, Whole{0, 1440});
  form.field("cold_threshold", weather.cold_threshold, kHeat);
  form.field("hot_threshold", weather.hot_threshold, kHeat);
  form.field("freezing_threshold", weather.freezing_threshold, kHeat);
  form.field("thaw_threshold", weather.thaw_threshold, kHeat);
  describe_by_season(form, "season_heat", calendar, weather.season_heat, Curve{kHeat},
                     Form::Layout::kSection);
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

void describe_fronts(Form& form, sky::FrontRules& fronts) {
  form.field("size_tiles", fronts.size_tiles, Whole{1, 100'000});
  form.field("speed_tiles_per_hour", fronts.speed_tiles_per_hour, Fixed{0, sky::kMaxSpeed});
  form.field("life_hours", fronts.life_hours, Whole{1, 100'000});
  form.field("cell_tiles", fronts.cell_tiles, Whole{1, 100'000});
  form.field("border_tiles", fronts.border_tiles, Whole{0, 100'000});
}

void describe_biome_season(Form& form, sky::BiomeSeason& season, const sky::WeatherRules& weather) {
  describe_weights(form, season.weather_weights, weather);
  form.field("momentum", season.momentum, kChance);
  form.field("season_heat", season.season_heat, Curve{kHeat});
  form.field("diurnal_amplitude", season.diurnal_amplitude, kHeatSpread);
  form.field("jitter", season.jitter, kHeatSpread);
  form.field("precip_mult", season.precip_mult, kMultiplier);
  describe_transitions(form, season.transitions, weather);
}

void describe_biome(Form& form, sky::Biome& biome, const sky::WeatherRules& weather,
                    const sky::Calendar& calendar) {
  // Weights in a file replace all of the defaults, so a reader clears them first.
  const bool is_read = form.has("weather_weights", false);
  if (is_read) biome.weather_weights = {};
  describe_by_kind(form, "weather_weights", biome.weather_weights, kWeight, weather);
  form.field("heat_bias", biome.heat_bias, kHeat);
  form.field("precip_mult", biome.precip_mult, kMultiplier);
  form.field("snow_capable", biome.snow_capable, Flag{});
  describe_transitions(form, biome.transitions, weather);
  biome.seasons.values.resize(calendar.seasons().size());
  for_each_season(form, calendar.rules(), biome.seasons,
                  [&](Form& table, std::string_view id, sky::BiomeSeason& season) {
                    table.section(id,
                                  [&](Form& own) { describe_biome_season(own, season, weather); });
                  });
}

}  // namespace

void describe_weather(Form& form, sky::WeatherRules& weather, sky::CalendarRules& calendar) {
  describe_kinds(form, weather);
  describe_rolls(form, weather, calendar);
  describe_heat(form, weather, calendar);
  describe_exposure(form, weather.exposure);
  form.field("latitude", weather.latitude, kLatitude);
  form.field("moon_cycle_days", calendar.moon_cycle_days, Whole{2, sky::kMaxDaysPerYear});
  form.field("wind_from_deg", weather.wind_from_deg, Number{0, 360});
  form.field("drying_hours", weather.drying_hours, Whole{1, 72});
  form.field("lightning_per_hour", weather.lightning_per_hour, Fixed{0, 6});
  form.field("forecast_horizon_hours", weather.forecast_horizon_hours, Whole{0, 1'000'000});
  form.field("scale_by_intensity", weather.scale_by_intensity, Flag{});
  describe_by_state(form, "growth_mult", weather.growth_mult, kGrowthMult, weather.own_kinds,
                    &sky::KindRules::growth_mult);
  describe_by_state(form, "precip_mm_per_hour", weather.precip_mm_per_hour, kPrecipRate,
                    weather.own_kinds, &sky::KindRules::precip_mm_per_hour);
  form.field("snow_melt_cm", weather.snow_melt_cm, Fixed{0, 100});
  if (form.has("fronts", weather.fronts.has_value())) {
    auto& fronts = weather.fronts ? *weather.fronts : weather.fronts.emplace();
    form.section("fronts", [&](Form& table) { describe_fronts(table, fronts); });
  }
  form.section("effects", [&](Form& table) { describe_effects(table, weather); });
  settle_built_in_kinds(weather);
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
      describe_biome(biome, biomes[id.value_or(key)], settings.sky.weather,
                     settings.clock.calendar);
      describe_ground(biome, settings.grounds[id.value_or(key)]);
    });
  }
}

}  // namespace almanac::config
