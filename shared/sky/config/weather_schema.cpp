// The world file's keys for [weather] and [biomes], with their ranges.
#include <ranges>

#include "shared/base/text/unicode.hpp"
#include "shared/sky/config/calendar_schema.hpp"
#include "shared/sky/config/kind_schema.hpp"
#include "shared/sky/config/schema.hpp"
#include "shared/sky/overrides/travel.hpp"

namespace almanac::config {
namespace {

using sky::kAll;

constexpr Fixed kWeight{0, 1e6};
constexpr Fixed kMultiplier{0, 1000};
constexpr Fixed kHeatSpread{0, 1000};
constexpr Fixed kCelsius{-1000, 1000};

constexpr Fixed kHumidity{0.02, 0.98};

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
  form.explain("weather_weights", {"By kind: replaces the biome's weights", "the biome's"});
  if (!form.has("weather_weights", weights.has_value())) return;
  describe_by_kind(form, "weather_weights", weights ? *weights : weights.emplace(), kWeight,
                   weather);
}

void describe_transitions(Form& form, std::optional<sky::Transitions>& transitions,
                          const sky::WeatherRules& weather) {
  form.explain(
      "transitions",
      {"By kind: the weights for the roll that follows it, as in `cloudy = { rain = 3, clear = 1 "
       "}`. Every kind that can occur needs a row. A season's replace the biome's",
       "none"});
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
  form.field(
      "default_biome_id", weather.default_biome_id, kName,
      "The biome of the zone `default`. In a file with only one biome, that one is the default");
  form.field("period_hours", weather.period_hours, Whole{1, 24},
             "The length of a period, for which the weather is rolled once; a divisor of 24");
  form.field("momentum", weather.momentum, kChance,
             "The chance that a period keeps the previous period's weather");
  form.field("heavy_intensity", weather.heavy_intensity, kChance,
             "At this intensity or more, rain is heavy and snow is a blizzard");
  form.field("match_temperature", weather.match_temperature, Flag{},
             "Whether the temperature can turn snow into rain, and rain into snow");
  form.field("snow_max_c", weather.snow_max_c, kCelsius,
             "With `match_temperature`, snow turns to rain above this. It counts the chill that "
             "snow brings, so snow can begin a few degrees warmer");
  form.field("rain_min_c", weather.rain_min_c, kCelsius,
             "With `match_temperature`, rain turns to snow below this. It counts the same chill");
  form.section("season_weight_mult", [&](Form& seasons) {
    seasons.introduce(
        "Multiplies each biome's weights and transitions. A world's own seasons and kinds have no "
        "multiplier unless the file gives one, so their weights are used as they are written.");
    for_each_season(seasons, calendar, weather.season_weight_mult,
                    [&](Form& table, std::string_view id, sky::Multipliers& multipliers) {
                      describe_by_kind(table, id, multipliers, kMultiplier, weather);
                    });
  });
}

void describe_heat(Form& form, sky::WeatherRules& weather, const sky::CalendarRules& calendar) {
  form.field("temp_at_zero_c", weather.temp_at_zero_c, kCelsius, "The temperature at a heat of 0");
  form.field("degrees_per_heat", weather.degrees_per_heat, Fixed{0.001, 1000},
             "The °C in one unit of heat");
  form.explain("heat_delta", "By kind: the heat that it adds");
  describe_by_state(form, "heat_delta", weather.heat_delta, kHeat, weather.own_kinds,
                    &sky::KindRules::heat_delta);
  form.field("diurnal_amplitude", weather.diurnal_amplitude, kHeatSpread,
             "The most heat that the day-night swing can add or remove");
  form.field("jitter", weather.jitter, kHeatSpread,
             "The most heat that the random daily offset can add or remove");
  if (form.has("year_swing_c", weather.year_swing_c != sky::Micro()))
    form.field("year_swing_c", weather.year_swing_c, Fixed{0, 50},
               "The most by which one year is warmer or colder than usual");
  form.field("blend_minutes", weather.blend_minutes, Whole{0, 1440},
             "How long a change of temperature takes. The wind takes at most 10 minutes");
  form.field("cold_threshold", weather.cold_threshold, kHeat, "The band is cold below this heat");
  form.field("hot_threshold", weather.hot_threshold, kHeat,
             "The band is hot above this heat, and mild between the two");
  form.field("freezing_threshold", weather.freezing_threshold, kHeat,
             "Water freezes below this heat, by default about -2°C");
  form.field("thaw_threshold", weather.thaw_threshold, kHeat,
             "Ice thaws above this heat, by default about 2°C");
  form.explain("season_heat", "By season: its heat. Three numbers give a parabola through them");
  describe_by_season(form, "season_heat", calendar, weather.season_heat, Curve{kHeat},
                     Form::Layout::kSection);
}

void describe_exposure(Form& form, sky::ExposureRules& exposure) {
  constexpr Number kSpan{0.001, 1000};
  form.field("hot_thirst_mult_min", exposure.hot_thirst_mult_min, kFactor,
             "The sky's `thirst_mult` at `hot_threshold`");
  form.field("hot_thirst_mult_max", exposure.hot_thirst_mult_max, kFactor,
             "Its `thirst_mult` at `hot_span` above that");
  form.field("hot_span", exposure.hot_span, kSpan, "The heat over which `thirst_mult` rises");
  form.field("cold_hunger_mult_min", exposure.cold_hunger_mult_min, kFactor,
             "The sky's `hunger_mult` at `cold_threshold`");
  form.field("cold_hunger_mult_max", exposure.cold_hunger_mult_max, kFactor,
             "Its `hunger_mult` at `cold_span` below that");
  form.field("cold_span", exposure.cold_span, kSpan,
             "The heat over which `hunger_mult` rises and `stamina_regen_mult` falls");
  form.field("cold_stamina_regen_min", exposure.cold_stamina_regen_min, kShare,
             "The sky's `stamina_regen_mult` falls from 1 to this over `cold_span`");
}

void describe_fronts(Form& form, sky::FrontRules& fronts) {
  form.introduce("This table turns on [fronts](weather.md#fronts), even if it is empty.");
  form.field("size_tiles", fronts.size_tiles, Whole{1, 100'000}, "The width of a typical system");
  form.field("speed_tiles_per_hour", fronts.speed_tiles_per_hour, Fixed{0, sky::kMaxSpeed},
             "Systems come from `weather.wind_from_deg` at this speed, which is at most "
             "`size_tiles`. At 0 they grow and fade where they are");
  form.field("life_hours", fronts.life_hours, Whole{1, 100'000},
             "How long a system keeps its shape");
  form.field("cell_tiles", fronts.cell_tiles, Whole{1, 100'000},
             "The weather is the same within a square *cell* of this width, which is at most "
             "`size_tiles`");
  form.field("border_tiles", fronts.border_tiles, Whole{0, 100'000},
             "Over this distance, the temperatures of two zones meet");
}

void describe_biome_season(Form& form, sky::BiomeSeason& season, const sky::WeatherRules& weather) {
  form.introduce(
      "One season's own figures. Its weights are used as written, without `season_weight_mult`, so "
      "giving snow a weight here allows snow even in summer.");
  describe_weights(form, season.weather_weights, weather);
  form.field("momentum", season.momentum, kChance, {"Replaces `weather.momentum`", "the world's"});
  form.field("season_heat", season.season_heat, Curve{kHeat},
             {"Replaces the season's `weather.season_heat`", "the world's"});
  form.field("diurnal_amplitude", season.diurnal_amplitude, kHeatSpread,
             {"Replaces `weather.diurnal_amplitude`", "the world's"});
  form.field("jitter", season.jitter, kHeatSpread, {"Replaces `weather.jitter`", "the world's"});
  form.field("precip_mult", season.precip_mult, kMultiplier,
             {"Replaces the biome's `precip_mult`", "the biome's"});
  form.field("humidity", season.humidity, kHumidity,
             {"Replaces the biome's `humidity`", "the biome's"});
  describe_transitions(form, season.transitions, weather);
}

void describe_biome(Form& form, sky::Biome& biome, const sky::WeatherRules& weather,
                    const sky::Calendar& calendar) {
  form.introduce(
      "A biome is a climate, which many zones can share. A file is refused if all of a season's "
      "weights come to 0.");
  // Weights in a file replace all of the defaults, so a reader clears them first.
  const bool is_read = form.gives("weather_weights");
  if (is_read) biome.weather_weights = {};
  form.explain("weather_weights",
               "By kind: its relative chance. A kind that your table leaves out is never rolled");
  describe_by_kind(form, "weather_weights", biome.weather_weights, kWeight, weather);
  form.field("heat_bias", biome.heat_bias, kHeat, "Added to the heat all year");
  form.field("precip_mult", biome.precip_mult, kMultiplier, "Multiplies the water that falls here");
  form.field("humidity", biome.humidity, kHumidity,
             {"The mean [humidity](weather.md#the-air) in dry weather",
              "from 0.25 to 0.8, by its share of wet weather"});
  form.field("snow_capable", biome.snow_capable, Flag{},
             "If false, snow never falls here naturally");
  describe_transitions(form, biome.transitions, weather);
  biome.seasons.values.resize(calendar.seasons().size());
  for_each_season(form, calendar.rules(), biome.seasons,
                  [&](Form& table, std::string_view id, sky::BiomeSeason& season) {
                    table.section(table.is_listing() ? "SEASON" : id,
                                  [&](Form& own) { describe_biome_season(own, season, weather); });
                  });
}

}  // namespace

void describe_weather(Form& form, sky::WeatherRules& weather, sky::CalendarRules& calendar) {
  form.introduce("[Weather](weather.md) explains periods, rolls and heat.");
  describe_kinds(form, weather);
  describe_rolls(form, weather, calendar);
  describe_heat(form, weather, calendar);
  describe_exposure(form, weather.exposure);
  form.field("latitude", weather.latitude, kLatitude,
             "In degrees; negative is south, which may need "
             "[`calendar.hemisphere`](time.md#the-southern-hemisphere)");
  form.field("moon_cycle_days", calendar.moon_cycle_days, Whole{2, sky::kMaxDaysPerYear},
             "From one new moon to the next, unless the calendar lists its moons");
  form.field("wind_from_deg", weather.wind_from_deg, Number{0, 360},
             "Where the prevailing wind blows from, clockwise from north");
  form.field("drying_hours", weather.drying_hours, Whole{1, 72},
             "How long rain counts toward wetness");
  form.field("lightning_per_hour", weather.lightning_per_hour, Fixed{0, 6},
             "Strikes on one plot in a storm of full intensity");
  form.field("forecast_horizon_hours", weather.forecast_horizon_hours, Whole{0, 1'000'000},
             "How far ahead players can see");
  form.field("scale_by_intensity", weather.scale_by_intensity, Flag{},
             "Whether effects [follow the intensity](weather.md#from-a-drizzle-to-a-downpour)");
  form.explain("growth_mult", "By kind: multiplies how fast crops grow");
  describe_by_state(form, "growth_mult", weather.growth_mult, kGrowthMult, weather.own_kinds,
                    &sky::KindRules::growth_mult);
  form.explain("precip_mm_per_hour",
               "By kind: the water that falls in an hour, as a mean over all intensities");
  describe_by_state(form, "precip_mm_per_hour", weather.precip_mm_per_hour, kPrecipRate,
                    weather.own_kinds, &sky::KindRules::precip_mm_per_hour);
  form.field("snow_melt_cm", weather.snow_melt_cm, Fixed{0, 100},
             "The snow that melts in a day, for each degree above 0°C");
  if (form.has("fronts", weather.fronts.has_value())) {
    auto& fronts = weather.fronts ? *weather.fronts : weather.fronts.emplace();
    form.section("fronts", [&](Form& table) { describe_fronts(table, fronts); });
  }
  form.section("effects", [&](Form& table) { describe_effects(table, weather); });
  settle_built_in_kinds(weather);
}

void describe_biomes(Form& form, Settings& settings) {
  auto& biomes = settings.sky.biomes;
  const auto held = std::views::keys(biomes);
  for (const auto& key : form.own_keys({held.begin(), held.end()})) {
    const auto id = text::clean_line("a biome's id", key, text::kMaxNameLength);
    if (!id) form.complain(key, id.error().message);
    if (id && *id != key && biomes.contains(*id)) form.complain(key, "this biome is given twice");
    form.section(key, [&](Form& biome) {
      describe_biome(biome, biomes[id.value_or(key)], settings.sky.weather,
                     settings.clock.calendar);
      settings.extension->describe_biome(biome, id.value_or(key));
    });
  }
}

}  // namespace almanac::config
