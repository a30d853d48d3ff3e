#include "shared/config/play_schema.hpp"

#include <numeric>

#include "shared/config/calendar_schema.hpp"
#include "shared/config/codecs.hpp"

namespace almanac::config {
namespace {

constexpr Fixed kHours{0.01, 100'000};
constexpr Whole kAmount{0, terrain::kMaxCarried};
constexpr Whole kSight{1, 30};

void describe_land(Form& form, LandSettings& land) {
  form.field("wall_share", land.wall_share, Fixed{0, 0.3});
  form.field("source_cap", land.source_cap, Whole{1, terrain::kMaxCarried});
  form.field("fine_wood_cap", land.fine_wood_cap, Whole{1, terrain::kMaxCarried});
}

void describe_farming(Form& form, FarmingSettings& farming) {
  form.field("crop_hours", farming.crop_hours, kHours);
  form.field("wild_plant_hours", farming.wild_plant_hours, kHours);
  form.retired("default_weather_mult", Fixed{0, 100});
  describe_counts(form, "crop_yield", farming.crop_yield, kAmount);
  describe_counts(form, "wild_plant_yield", farming.wild_plant_yield, kAmount);
  form.field("cover_wood", farming.cover_wood, kAmount);
  form.field("cover_hours", farming.cover_hours, Whole{1, 1'000});
  form.field("watering_thirst", farming.watering_thirst, kPoints);
  form.field("field_work", farming.field_work, Whole{1, 10'000});
  form.field("max_fields", farming.max_fields, Whole{0, 100});
}

void describe_senses(Form& form, PlaySettings& play) {
  form.field("steps_per_second", play.steps_per_second, Number{0.5, 20});
  form.field("wet_stone_mult", play.wet_stone_mult, Number{0.1, 1});
  form.field("sight_tiles", play.sight_tiles, kSight);
  form.field("night_sight_tiles", play.night_sight_tiles, kSight);
  form.field("earshot_tiles", play.earshot_tiles, Whole{1, 100'000});
  form.field("lightning_warning_seconds", play.lightning_warning_seconds, Whole{1, 60});
  form.field("forecast_hours", play.forecast_hours, Whole{1, 72});
  form.field("station_forecast_hours", play.station_forecast_hours, Whole{1, 72});
}

void describe_survival(Form& form, PlaySettings& play, const sky::CalendarRules& calendar) {
  form.field("thirst_hours", play.thirst_hours, kHours);
  form.field("hunger_hours", play.hunger_hours, kHours);
  form.field("stamina_hours", play.stamina_hours, kHours);
  form.field("meal", play.meal, kPoints);
  form.field("work_stamina", play.work_stamina, kPoints);
  form.field("gather_yield", play.gather_yield, Whole{1, terrain::kMaxCarried});
  form.field("clearing_wood", play.clearing_wood, kAmount);
  form.field("forage_meadow", play.forage_meadow, kPoints);
  form.field("forage_ancient", play.forage_ancient, kPoints);
  form.field("forage_limit", play.forage_limit, kPoints);
  describe_by_season(form, "forage_mult", calendar, play.forage_mult, Fixed{0, 10});
  form.field("fire_wood", play.fire_wood, kAmount);
  form.field("fire_hours", play.fire_hours, Whole{1, 100});
  form.field("fire_reach", play.fire_reach, Whole{0, 10});
  describe_counts(form, "pack", play.pack, kAmount);
  form.field("sleeps_by_day", play.sleeps_by_day, Flag{});
  form.field("rest_drain", play.rest_drain, kChance);
  form.field("snow_halves_speed_cm", play.snow_halves_speed_cm, Whole{0, 1'000});
}

void describe_play(Form& form, PlaySettings& play, const sky::CalendarRules& calendar) {
  form.field("enabled", play.enabled, Flag{});
  form.field("skips", play.skips, Flag{});
  form.field("max_players", play.max_players, Whole{1, 10'000});
  form.field("idle_seconds", play.idle_seconds, Whole{1, 86'400});
  form.field("skip_days_per_hour", play.skip_days_per_hour, Whole{0, 100'000});
  form.field("start_biomes", play.start_biomes, List<Text>{kName, 100});
  form.field("letters", play.letters, Flag{});
  describe_senses(form, play);
  describe_survival(form, play, calendar);
}

}  // namespace

void describe_ground(Form& biome, Ground& ground) {
  const auto& weights = ground.terrain_weights.values;
  describe_counts(biome, "terrain_weights", ground.terrain_weights, Whole{0, 1'000'000});
  if (std::accumulate(weights.begin(), weights.end(), 0) == 0) {
    biome.complain("terrain_weights", "expected a weight above 0");
  }
  biome.field("fertility", ground.fertility, Fixed{0.01, 10});
}

void describe_game(Form& file, Settings& settings) {
  file.section("land", [&](Form& form) { describe_land(form, settings.land); });
  file.section("farming", [&](Form& form) { describe_farming(form, settings.farming); });
  file.section("play", [&](Form& form) {
    describe_play(form, settings.play, settings.clock.calendar.rules());
  });
}

}  // namespace almanac::config
