#include <numeric>

#include "shared/game/config/game_schema.hpp"
#include "shared/sky/config/calendar_schema.hpp"

namespace almanac::config {
namespace {

constexpr Fixed kHours{0.01, 100'000};
constexpr Whole kAmount{0, terrain::kMaxCarried};
constexpr Whole kSight{1, 30};

void describe_land(Form& form, LandSettings& land) {
  form.introduce(
      "Terrain is generated from the world file as it was when the world was created. Later "
      "changes to these keys, or to the zones, do not alter it: a reload changes weather, never "
      "terrain.");
  form.field("wall_share", land.wall_share, Fixed{0, 0.3},
             "The share of dry land outside glades that is rock wall");
  form.field("source_cap", land.source_cap, Whole{1, terrain::kMaxCarried},
             "The most that a source of food, wood or stone holds");
  form.field("fine_wood_cap", land.fine_wood_cap, Whole{1, terrain::kMaxCarried},
             "The most that a source of fine wood holds");
}

void describe_farming(Form& form, FarmingSettings& farming) {
  form.field(
      "crop_hours", farming.crop_hours, kHours,
      "How long the plain crop, of a world with no [kinds of crop](settlements.md#crops), takes to "
      "ripen at a `growth_mult` of 1. A change does not affect crops that are already planted");
  form.field("wild_plant_hours", farming.wild_plant_hours, kHours,
             "How long a wild plant takes to grow back. It is divided by `fertility` and "
             "multiplied by `growth_mult`, so weather that speeds crops slows wild plants");
  form.retired("default_weather_mult", Fixed{0, 100});
  form.explain("crop_yield", "By good: what harvesting the plain crop gives");
  describe_counts(form, "crop_yield", farming.crop_yield, kAmount);
  form.explain("wild_plant_yield", "By good: what harvesting a wild plant gives");
  describe_counts(form, "wild_plant_yield", farming.wild_plant_yield, kAmount);
  form.field("cover_wood", farming.cover_wood, kAmount, "What covering the crops in reach costs");
  form.field("cover_hours", farming.cover_hours, Whole{1, 1'000}, "How long a cover lasts");
  form.field("watering_thirst", farming.watering_thirst, kPoints,
             "The thirst that watering the crops in reach costs");
  form.field("field_work", farming.field_work, Whole{1, 10'000},
             "The work that sowing, watering or harvesting a field takes");
  form.field("max_fields", farming.max_fields, Whole{0, 100},
             "How many [fields](settlements.md#fields) a settlement can have");
  form.field("max_crops", farming.max_crops, Whole{0, 1'000},
             "How many living crops of their own a player can have. 0 for no limit");
  form.field("cover_growth_percent", farming.cover_growth_percent, kPoints,
             "How fast a covered crop grows");
  form.field("tire_percent", farming.tire_percent, kPoints,
             "What a crop loses of its food for each harvest of its kind in a row on that tile. It "
             "always keeps a quarter");
  form.field("silt_percent", farming.silt_percent, kPoints,
             "What the next crop gains of its food on farmed ground that a flood has covered");
}

void describe_senses(Form& form, PlaySettings& play) {
  form.field("steps_per_second", play.steps_per_second, Number{0.5, 20}, "Walking speed");
  form.field("wet_stone_mult", play.wet_stone_mult, Number{0.1, 1},
             "Multiplies walking speed on stone in rain");
  form.field("sight_tiles", play.sight_tiles, kSight, "How far a player sees by day");
  form.field("night_sight_tiles", play.night_sight_tiles, kSight, "How far a player sees by night");
  form.field("earshot_tiles", play.earshot_tiles, Whole{1, 100'000},
             "How far chat carries. It is multiplied by (1 - the weather's `audio_masking`)");
  form.field("lightning_warning_seconds", play.lightning_warning_seconds, Whole{1, 60},
             "How long a tile is marked before a strike, in real time. The warning is never over 2 "
             "game hours");
  form.field("forecast_hours", play.forecast_hours, Whole{1, 72},
             "How far ahead the game shows the forecast and [warns](settlements.md#warnings)");
  form.field("station_forecast_hours", play.station_forecast_hours, Whole{1, 72},
             "The same with a weather station");
}

void describe_survival(Form& form, PlaySettings& play, const sky::CalendarRules& calendar) {
  form.field("thirst_hours", play.thirst_hours, kHours,
             "How long thirst takes to go from full to empty in mild weather");
  form.field("hunger_hours", play.hunger_hours, kHours,
             "How long hunger takes to go from full to empty in mild weather");
  form.field("stamina_hours", play.stamina_hours, kHours,
             "How long stamina takes to go from empty to full in mild weather");
  form.field("meal", play.meal, kPoints, "The hunger that one food restores");
  form.field("work_stamina", play.work_stamina, kPoints, "The stamina that heavy work costs");
  form.field("gather_yield", play.gather_yield, Whole{1, terrain::kMaxCarried},
             "The goods from one gathering");
  form.field("clearing_wood", play.clearing_wood, kAmount, "The wood from clearing a tile");
  form.field("forage_meadow", play.forage_meadow, kPoints,
             "The hunger that foraging usually restores");
  form.field("forage_ancient", play.forage_ancient, kPoints,
             "The hunger that foraging restores in ancient forest");
  form.field("forage_limit", play.forage_limit, kPoints,
             "Foraging restores hunger only up to this level");
  form.explain("forage_mult", "By season: multiplies what foraging gives");
  describe_by_season(form, "forage_mult", calendar, play.forage_mult, Fixed{0, 10});
  form.field("fire_wood", play.fire_wood, kAmount, "What a campfire costs");
  form.field("fire_hours", play.fire_hours, Whole{1, 100}, "How long a campfire burns");
  form.field("fire_reach", play.fire_reach, Whole{0, 10},
             "The radius in tiles that a campfire warms");
  form.explain("pack", "By good: what a new player carries");
  describe_counts(form, "pack", play.pack, kAmount);
  form.field("sleeps_by_day", play.sleeps_by_day, Flag{},
             "If false, players can sleep only from 19:00 to 06:00");
  form.field("rest_drain", play.rest_drain, kChance,
             "How fast a resting player's needs change while time skips, from 0 to 1 times the "
             "usual rate");
  form.field("snow_halves_speed_cm", play.snow_halves_speed_cm, Whole{0, 1'000},
             "The depth of lying snow that halves the speed of players and settlers. Less slows "
             "them in proportion. 0 turns it off");
}

void describe_play(Form& form, PlaySettings& play, const sky::CalendarRules& calendar) {
  form.introduce("[Playing](playing.md) explains these rules. Needs run from 0 to 100.");
  form.field("enabled", play.enabled, Flag{},
             {"If false, nobody can join, and the world can only be watched",
              "`true`, unless `map.area` differs from the plots"});
  form.field("skips", play.skips, Flag{}, "Whether sleeping and waiting skip time");
  form.field("max_players", play.max_players, Whole{1, 10'000},
             "How many can be in the game at once");
  form.field("idle_seconds", play.idle_seconds, Whole{1, 86'400},
             "After this much real time with no input, a player no longer keeps others from "
             "skipping time");
  form.field("skip_days_per_hour", play.skip_days_per_hour, Whole{0, 100'000},
             "The most game days that sleeping and waiting skip in a real hour, [while other "
             "players are away or idle](playing.md#sleeping-and-waiting). 0 lifts the limit");
  form.field(
      "start_biomes", play.start_biomes, List<Text>{kName, 100},
      {"The biomes in whose glades new players start, and to whose glades the hints lead", "any"});
  form.field("letters", play.letters, Flag{},
             "Whether a returning player gets a [letter](settlements.md#sleep-and-letters)");
  form.field("aim", play.aim, Text{200}, "What a new player is told that the game is about");
  form.field("berries_keep", play.berries_keep, Flag{},
             "If false, a player eats berries as they are picked, and cannot carry them");
  describe_senses(form, play);
  describe_survival(form, play, calendar);
}

}  // namespace

void describe_ground(Form& biome, Ground& ground) {
  const auto& weights = ground.terrain_weights.values;
  biome.explain(
      "terrain_weights",
      "The mix of terrain outside glades in the game. It applies only when the world is created");
  describe_counts(biome, "terrain_weights", ground.terrain_weights, Whole{0, 1'000'000});
  if (std::accumulate(weights.begin(), weights.end(), 0) == 0) {
    biome.complain("terrain_weights", "expected a weight above 0");
  }
  biome.field("fertility", ground.fertility, Fixed{0.01, 10},
              "Multiplies how many berries and wild plants there are, and how fast wild plants "
              "grow back. It applies only when the world is created");
}

void describe_game(Form& file, GameSettings& settings, const sky::CalendarRules& calendar) {
  file.section("land", [&](Form& form) { describe_land(form, settings.land); });
  file.section("farming", [&](Form& form) { describe_farming(form, settings.farming); });
  file.section("play", [&](Form& form) { describe_play(form, settings.play, calendar); });
}

}  // namespace almanac::config
