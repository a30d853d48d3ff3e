/* It calls only the library, malloc, free, memcpy and strlen, so it also runs as a side module of
 * the WebAssembly build. Its own arithmetic is exact. */
#include "pinned_hash.h"

#include <almanac/almanac.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define DAY_MS INT64_C(86400000)

enum {
  kFields = 32,
  kPoints = 48,
  kSide = 24,
  kSkies = 40,
  kSpells = 64,
  kZones = 32,
  kStorms = 8,
  kBiomes = 8
};

/* A later release may have more of each. */
static const char* const kPresets[] = {"archipelago", "built-in",  "earth",     "engine",
                                       "friends",     "fronts",    "homestead", "monsoon",
                                       "highlands",   "real-time", "southern",  "woodland"};

/* What no preset has: a pole, awkward decimals, names outside ASCII, a time zone and CRLF. */
static const char kOwnWorld[] =
    "[world_clock]\r\n"
    "anchor = 2026-03-29T00:30:00.25+01:00\r\n"
    "time_zone = 'Europe/Berlin'\r\n"
    "[weather]\r\n"
    "latitude = -33.868819700000004\r\n"
    "fronts = { size_tiles = 310 }\r\n"
    "kinds.ashfall = { like = 'snow', label = 'Cendr\xC3\xA9', values = { wear = 1.1e-3 } }\r\n"
    "year_swing_c = 2.7\r\n"
    "[[cyclones]]\r\n"
    "id = 'typhoon'\r\n"
    "per_season = { spring = 9, summer = 7.7, autumn = 9, winter = 5 }\r\n"
    "radius_tiles = 612.3\r\n"
    "[[events]]\r\n"
    "id = 'chill'\r\n"
    "on = 'every 3 days'\r\n"
    "weather = [{ zone = 'all', kind = 'fog', for = '5h' }, { zone = 'all', kind = 'snow', "
    "for = '7h', temperature_c = -7.3, wind_from_deg = 12.3 }]\r\n"
    "[biomes.fell]\r\n"
    "weather_weights = { clear = 5, rain = 3, snow = 2, ashfall = 2 }\r\n"
    "[[zones]]\r\n"
    "id = '\xC3\x85land'\r\n"
    "biome = 'fell'\r\n"
    "latitude = 90\r\n"
    "polygon = [[0.1, 0.7], [900.3, 100.1], [410.7, 333.3], [700.9, 950.5], [-80.3, 610.1]]\r\n";

/* The preset's pictures with no fronts, across the equator, in an area and a wind that are askew.
 */
static const char kOwnMap[] =
    "play.enabled = false\n"
    "weather.wind_from_deg = 31.7\n"
    "zones = [{ id = 'a', biome = 'desert', colour = '#4678aa' },\n"
    "  { id = 'b', biome = 'forest', colour = '#508755', priority = 2 },\n"
    "  { id = 'c', biome = 'tundra', colour = '#b4b4aa', latitude = 12.5 },\n"
    "  { id = 'd', biome = 'wetland', colour = '#c8b478' },\n"
    "  { id = 'e', biome = 'mountains', rect = [300, 300, 400, 200], priority = 1 }]\n"
    "[map]\n"
    "area = [-70.3, 33.3, 1111.1, 1234.5]\n"
    "heights = 'preset:highlands'\n"
    "height_range_m = [-700.7, 4100.1]\n"
    "zones = 'preset:highlands'\n"
    "latitude = [31.3, -47.9]\n"
    "lapse_c_per_km = 7.3\n"
    "rain_shadow = 1.7\n";

typedef struct {
  uint64_t hash;
  uint64_t count;
  uint64_t draws;
  bool has_failed;

  double x[kPoints];
  double y[kPoints];
  double altitude_m[kPoints];
  const char* biome_ids[kPoints];
  int32_t land[2][kSide * kSide];
  float values[kFields][kSide * kSide];
  almanac_column columns[kFields];
  almanac_spell spells[kSpells];
  almanac_zone zones[kZones];
} Run;

/* No two words give one result. */
static uint64_t mixed(uint64_t word) {
  word = (word ^ word >> 32U) * UINT64_C(0x9E3779B97F4A7C15);
  word = (word ^ word >> 29U) * UINT64_C(0xBF58476D1CE4E5B9);
  return word ^ word >> 32U;
}

static int64_t draw(Run* run, int64_t below) {
  return (int64_t)(mixed(++run->draws) % (uint64_t)below);
}

/* On the usual map and around it. */
static double draw_coordinate(Run* run) { return (double)(draw(run, 1600 * 64L) - 160 * 64L) / 64; }

static bool succeeds(Run* run, bool is_done) {
  run->has_failed |= !is_done;
  return is_done;
}

static void add(Run* run, int64_t number) {
  run->hash = mixed(run->hash + (uint64_t)number + 1);
  ++run->count;
}

/* Any doubles that lie side by side. */
static void add_doubles(Run* run, const void* first, size_t bytes) {
  for (size_t at = 0; at < bytes; at += sizeof(double)) {
    int64_t bits = 0;
    memcpy(&bits, (const char*)first + at, sizeof(bits));
    add(run, bits);
  }
}

static void add_double(Run* run, double number) { add_doubles(run, &number, sizeof(number)); }

static void add_text(Run* run, const char* text) {
  uint64_t hash = 0;
  for (; *text != 0; ++text) hash = mixed(hash + (unsigned char)*text);
  add(run, (int64_t)(hash >> 1U));
}

static void add_kind(Run* run, const almanac_kind* kind) {
  add(run, kind->state);
  add(run, kind->colour);
  add_text(run, kind->id);
  add_text(run, kind->label);
  for (int32_t i = 0; almanac_value_name(kind->values, i); ++i)
    add_double(run, almanac_value(kind->values, almanac_value_name(kind->values, i), -1));
}

static void add_date(Run* run, const almanac_date* date) {
  const int64_t numbers[] = {date->game_ms, date->day,           date->year,   date->shown_year,
                             date->season,  date->day_of_season, date->month,  date->day_of_month,
                             date->weekday, date->hour,          date->minute, date->second};
  for (size_t i = 0; i < COUNT_OF(numbers); ++i) add(run, numbers[i]);
  add_text(run, date->season_id);
  add_text(run, date->month_name);
  add_text(run, date->weekday_name);
}

static void add_sky(Run* run, const almanac_world* world, int64_t time,
                    const almanac_place* place) {
  almanac_sky sky;
  if (!succeeds(run, almanac_sky_at(world, time, place, &sky, NULL))) return;
  const int64_t numbers[] = {sky.next_start_ms, sky.heavy,        sky.forced,
                             sky.band,          sky.local_season, sky.moon_phase};
  for (size_t i = 0; i < COUNT_OF(numbers); ++i) add(run, numbers[i]);
  add_doubles(run, &sky, kFields * sizeof(double));
  add_doubles(run, sky.sun_colour, sizeof(sky.sun_colour));
  add_doubles(run, sky.zenith_colour, sizeof(sky.zenith_colour));
  add_doubles(run, sky.horizon_colour, sizeof(sky.horizon_colour));
  add_doubles(run, sky.fog_colour, sizeof(sky.fog_colour));
  add_text(run, sky.storm);
  add_doubles(run, &sky.eased, sizeof(sky.eased));
  add_doubles(run, &sky.eased_per_hour, sizeof(sky.eased_per_hour));
  add_double(run, sky.sun_azimuth_deg);
  add_double(run, sky.next_from_deg);
  for (int32_t i = 0; i < sky.moon_count; ++i) {
    add_double(run, sky.moons[i].lit);
    add_double(run, sky.moons[i].age);
    add(run, sky.moons[i].phase);
  }
  add_date(run, &sky.date);
  add_kind(run, &sky.kind);
  add_kind(run, &sky.next_kind);
  add_text(run, sky.zone.id);
  add_text(run, sky.event_id);
}

static void add_columns(Run* run, size_t fields, size_t points) {
  for (size_t field = 0; field < fields; ++field) {
    for (size_t i = 0; i < points; ++i) add_double(run, run->values[field][i]);
  }
}

/* The first nine fields are the quick ones, which need no snow and no whole sky. */
static void add_samples(Run* run, const almanac_world* world, int64_t time) {
  const size_t quick_fields = 9;
  const almanac_grid grid = {{-100.25, -50.5, 1500, 1100}, kSide, kSide};
  for (size_t i = 0; i < kPoints; ++i) {
    run->x[i] = draw_coordinate(run);
    run->y[i] = draw_coordinate(run);
  }
  run->x[0] = -987654321.125;
  run->y[1] = 987654321.125;
  succeeds(run,
           almanac_sample(world, time, kPoints, run->x, run->y, NULL, kFields, run->columns, NULL));
  add_columns(run, kFields, kPoints);
  succeeds(run, almanac_sample_grid(world, time, &grid, quick_fields, run->columns, NULL));
  add_columns(run, quick_fields, (size_t)kSide * kSide);
}

static void add_forecast(Run* run, const almanac_world* world, int64_t time,
                         const almanac_place* place) {
  size_t count = 0;
  succeeds(run, almanac_forecast(world, time, time + 3 * DAY_MS, place, kSpells, run->spells,
                                 &count, NULL));
  for (size_t i = 0; i < count; ++i) {
    add(run, run->spells[i].end_ms);
    add(run, run->spells[i].forced);
    add_double(run, run->spells[i].intensity);
    add_text(run, run->spells[i].kind.id);
  }
}

static void add_storms(Run* run, const almanac_world* world, int64_t time) {
  almanac_storm storms[kStorms];
  size_t count = 0;
  if (!succeeds(run, almanac_storms(world, time, time + 3 * DAY_MS, kStorms, storms, &count, NULL)))
    return;
  for (size_t i = 0; i < count && i < kStorms; ++i) {
    add(run, storms[i].start_ms);
    add(run, storms[i].landfall.game_ms);
    add_double(run, storms[i].now.x);
    add_double(run, storms[i].now.wind_mps);
    add_text(run, storms[i].name);
  }
}

/* The map, and points with altitudes and biomes of their own. */
static void add_land(Run* run, const almanac_world* world, int64_t time) {
  const almanac_grid grid = {{draw_coordinate(run), draw_coordinate(run), 500, 400}, kSide, kSide};
  succeeds(run, almanac_sample_map(world, time, &grid, run->land[0], run->land[1], NULL));
  for (size_t i = 0; i < COUNT_OF(run->land[0]); ++i) {
    add(run, run->land[0][i]);
    add(run, run->land[1][i]);
  }
  const char* biomes[kBiomes];
  size_t count = 0;
  if (!succeeds(run, almanac_biomes(world, time, kBiomes, biomes, &count, NULL))) return;
  for (size_t i = 0; i < kPoints; ++i) {
    run->altitude_m[i] = (double)(draw(run, 4000 * 8L) - 300 * 8L) / 8;
    run->biome_ids[i] =
        i % 2 ? biomes[draw(run, count < kBiomes ? (int64_t)count : kBiomes)] : NULL;
  }
  succeeds(run, almanac_sample_in_biomes(world, time, kPoints, run->x, run->y, run->altitude_m,
                                         run->biome_ids, kFields, run->columns, NULL));
  add_columns(run, kFields, kPoints);
  const almanac_place place = {run->x[3], run->y[3], &run->altitude_m[3], NULL, run->biome_ids[3]};
  add_sky(run, world, time, &place);
  add_forecast(run, world, time, &place);
}

static void add_typed_moments(Run* run, const almanac_world* world, int64_t time) {
  char day[ALMANAC_DATE_TEXT_BYTES] = "";
  const char* const typed[] = {day, "dawn", "+6h", "+real:90m"};
  succeeds(run, almanac_date_text(world, time, sizeof(day), day, NULL));
  add_text(run, day);
  for (size_t i = 0; i < COUNT_OF(typed); ++i) {
    int64_t moment = 0;
    succeeds(run, almanac_moment(world, typed[i], time, &moment, NULL));
    add(run, moment);
  }
}

/* Everything about one day. */
static void add_day(Run* run, const almanac_world* world, int64_t day) {
  const int64_t time = day * DAY_MS + draw(run, DAY_MS);
  size_t zones = 0;
  if (!succeeds(run, almanac_zones(world, time, kZones, run->zones, &zones, NULL))) return;
  almanac_place place = {.zone =
                             run->zones[draw(run, zones < kZones ? (int64_t)zones : kZones)].id};
  add_sky(run, world, time, &place);
  add_forecast(run, world, time, &place);
  place.zone = NULL;
  for (int i = 0; i < kSkies; ++i) {
    place.x = draw_coordinate(run);
    place.y = draw_coordinate(run);
    add_sky(run, world, day * DAY_MS + draw(run, DAY_MS), &place);
  }
  add_forecast(run, world, time, &place);
  add_samples(run, world, time);
  add_storms(run, world, time);
  add_land(run, world, time);
  add_typed_moments(run, world, time);
}

/* Days all through the calendar, up to its last year. It frees the world. */
static void add_world(Run* run, almanac_world* world) {
  static const int64_t kYears[] = {0, 1, 2, 30, 400, 9999, 123456, 999999};
  if (!succeeds(run, world != NULL)) return;
  const int64_t days = almanac_world_last_ms(world) / DAY_MS + 1;
  const int64_t years = 1000000;
  for (size_t i = 0; i < COUNT_OF(kYears); ++i)
    add_day(run, world, days * kYears[i] / years + 1 + draw(run, days / years - 12));
  almanac_world_free(world);
}

static void add_clock(Run* run, const almanac_world* world) {
  almanac_clock* clock = almanac_clock_new(NULL);
  almanac_clock_reading reading = {0};
  succeeds(run, almanac_world_clock(world, &reading, NULL));
  for (int frame = 0; frame < 1000; ++frame) {
    int64_t shown = 0;
    if (frame % 50 == 0) {
      reading.game_ms += draw(run, 90000);
      reading.game_ms_per_second = (double)draw(run, 1000000) / 8;
      succeeds(run, almanac_clock_sync(clock, &reading, frame / 64.0, NULL));
    }
    succeeds(run, almanac_clock_at(clock, frame / 64.0, &shown, NULL));
    add(run, shown);
  }
  almanac_clock_free(clock);
}

/* The days are those of the timeline's overrides, standing and travelling, and of its reloads. */
static void add_replica(Run* run, almanac_world* world) {
  static const int64_t kDays[] = {0,  2,  4,  6,  8,  9,  20,  21,  22,  23,  49, 50,
                                  55, 60, 65, 70, 89, 90, 158, 165, 175, 187, 189};
  if (!succeeds(run, world != NULL)) return;
  for (size_t i = 0; i < COUNT_OF(kDays); ++i) add_day(run, world, kDays[i]);
  add_clock(run, world);
  add_world(run, world);
}

uint64_t pinned_hash(const void* timeline, size_t size) {
  Run* run = malloc(sizeof(Run));
  if (!run) return 0;
  run->hash = run->count = run->draws = 0;
  run->has_failed = false;
  for (int32_t i = 0; i < kFields; ++i)
    run->columns[i] = (almanac_column){almanac_field_name(i), run->values[i]};

  for (size_t i = 0; i < COUNT_OF(kPresets); ++i)
    add_world(run, almanac_world_from_preset(kPresets[i], mixed(i + 1), NULL));
  add_world(run, almanac_world_from_toml(kOwnWorld, strlen(kOwnWorld), UINT64_MAX, NULL));
  add_world(run, almanac_world_from_toml(kOwnMap, strlen(kOwnMap), 3, NULL));
  add_replica(run, almanac_world_from_timeline(timeline, size, NULL));

  const uint64_t hash = run->has_failed || run->count < 1000000 ? 0 : run->hash;
  free(run);
  return hash;
}
