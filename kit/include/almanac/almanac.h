/* Almanac's sky for any engine: C99, and the same bits on every platform. docs/library.md shows its
 * use, and proto/almanac/v1/sky.proto describes each figure.
 *
 * The library starts no thread, opens no socket and reads no file or clock.
 *
 * Errors   A call that takes an `error` returns false or null when it fails, and only then writes
 *          to `error`, which may be null. Any other call gives 0 or null for a null handle.
 * Time     `game_ms` counts game milliseconds from midnight on day 0.
 * Space    Positions are in tiles, with x to the east and y to the south.
 * Strings  They are UTF-8 and end with a zero byte. One in a struct is never null, and lasts until
 *          the world that gave it is freed.
 * Lists    A call writes at most `capacity` items to an array of yours, which may be null if
 *          `capacity` is 0.
 * Layout   No struct changes its size or moves a member in a later release. Flags and enumerations
 *          in structs are int32_t. */
#ifndef ALMANAC_ALMANAC_H
#define ALMANAC_ALMANAC_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined(ALMANAC_EXPORTS)
#define ALMANAC_API
#elif defined(_WIN32)
#define ALMANAC_API __declspec(dllexport)
#else
#define ALMANAC_API __attribute__((used, visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The library's release, such as "0.3.0". */
ALMANAC_API const char* almanac_version(void);

typedef struct almanac_error {
  /* A stable code to test for: "bad_argument", "bad_time", "bad_world_file", "bad_timeline",
   * "unknown_name", "unknown_zone", "out_of_memory" and others that docs/library.md lists. */
  char reason[32];
  char message[2016]; /* for a person; a world file's has a line for each problem */
} almanac_error;

/* Names */

/* A world's own kinds of weather and seasons count as the one of these that they are like. */
typedef enum almanac_state {
  ALMANAC_CLEAR,
  ALMANAC_CLOUDY,
  ALMANAC_RAIN,
  ALMANAC_STORM,
  ALMANAC_SNOW,
  ALMANAC_FOG,
  ALMANAC_DROUGHT
} almanac_state;

typedef enum almanac_season {
  ALMANAC_SPRING,
  ALMANAC_SUMMER,
  ALMANAC_AUTUMN,
  ALMANAC_WINTER
} almanac_season;

typedef enum almanac_band { ALMANAC_COLD, ALMANAC_MILD, ALMANAC_HOT } almanac_band;

typedef enum almanac_moon_phase {
  ALMANAC_NEW_MOON,
  ALMANAC_WAXING_CRESCENT,
  ALMANAC_FIRST_QUARTER,
  ALMANAC_WAXING_GIBBOUS,
  ALMANAC_FULL_MOON,
  ALMANAC_WANING_GIBBOUS,
  ALMANAC_LAST_QUARTER,
  ALMANAC_WANING_CRESCENT
} almanac_moon_phase;

/* Each gives a name such as "storm", which lasts for ever, or null for a number that has none. So
 * counting from 0 up to the first null lists them all. */
ALMANAC_API const char* almanac_state_name(int32_t state);
ALMANAC_API const char* almanac_season_name(int32_t season);
ALMANAC_API const char* almanac_band_name(int32_t band);
ALMANAC_API const char* almanac_moon_phase_name(int32_t phase);
ALMANAC_API const char* almanac_field_name(int32_t index);  /* what a sample can ask for */
ALMANAC_API const char* almanac_preset_name(int32_t index); /* the worlds that are compiled in */

/* Worlds */

/* A world never changes, so any number of threads may read it at once. Free each one that you are
 * given, in any order, when no call is using it. */
typedef struct almanac_world almanac_world;

/* A world with nothing forced, from a preset's name or the bytes of a world file. A file that names
 * a PNG is refused: `almanacctl timeline export --config` makes a timeline of it. */
ALMANAC_API almanac_world* almanac_world_from_preset(const char* name, uint64_t seed,
                                                     almanac_error* error);
ALMANAC_API almanac_world* almanac_world_from_toml(const char* text, size_t size, uint64_t seed,
                                                   almanac_error* error);

/* A server's world, from a whole timeline: an exported file, or the first of WatchTimeline. */
ALMANAC_API almanac_world* almanac_world_from_timeline(const void* bytes, size_t size,
                                                       almanac_error* error);

/* A new world, from a whole timeline or from the change that follows `world`. The two share what
 * did not change, and the cache. `world` stays as it was. */
ALMANAC_API almanac_world* almanac_world_updated(const almanac_world* world, const void* bytes,
                                                 size_t size, almanac_error* error);

/* A new world that is the same but for a cache of its own, of at most that size. The default is
 * 256 MiB, which is taken only as it fills. A smaller one changes no answer, but slows some. */
ALMANAC_API almanac_world* almanac_world_with_cache_bytes(const almanac_world* world,
                                                          size_t max_bytes, almanac_error* error);

ALMANAC_API void almanac_world_free(almanac_world* world);

/* The id of the server's world. It is empty unless the world came from a timeline. */
ALMANAC_API const char* almanac_world_id(const almanac_world* world);
ALMANAC_API uint64_t almanac_world_seed(const almanac_world* world);

/* Where a new server's clock would start, and the last moment of the calendar. */
ALMANAC_API int64_t almanac_world_start_ms(const almanac_world* world);
ALMANAC_API int64_t almanac_world_last_ms(const almanac_world* world);

/* From its north-west corner. */
typedef struct almanac_area {
  double x;
  double y;
  double width;
  double height;
} almanac_area;

/* The world's map. There is weather outside it too. */
ALMANAC_API bool almanac_world_map(const almanac_world* world, almanac_area* map,
                                   almanac_error* error);

/* Zones, biomes and kinds of weather. A reload can change them, so these calls take a moment. */

typedef struct almanac_zone {
  const char* id;
  const char* name; /* empty if the world file gives none */
  const char* biome_id;
} almanac_zone;

/* The first is "default", the ground that no other zone covers. `*total` is how many there are,
 * which may be more than `capacity`. */
ALMANAC_API bool almanac_zones(const almanac_world* world, int64_t game_ms, size_t capacity,
                               almanac_zone* zones, size_t* total, almanac_error* error);

/* The ids that a place may give as its biome. */
ALMANAC_API bool almanac_biomes(const almanac_world* world, int64_t game_ms, size_t capacity,
                                const char** ids, size_t* total, almanac_error* error);

/* The numbers that a world file gives a kind of weather. They last as long as the world. */
typedef struct almanac_values almanac_values;

/* Their names in order, and null after the last. */
ALMANAC_API const char* almanac_value_name(const almanac_values* values, int32_t index);
ALMANAC_API double almanac_value(const almanac_values* values, const char* name, double if_absent);

typedef struct almanac_kind {
  int32_t state;  /* an almanac_state: what it is, or is like */
  int32_t colour; /* 0xRRGGBB, or -1 if the world file gives none */
  const char* id;
  const char* label; /* for the screen: "Heavy rain", "Ashfall" */
  const almanac_values* values;
} almanac_kind;

/* The seven built-in kinds, and then the world's own. A sample's "kind" is a place in this list. */
ALMANAC_API bool almanac_kinds(const almanac_world* world, int64_t game_ms, size_t capacity,
                               almanac_kind* kinds, size_t* total, almanac_error* error);

/* Dates and moons */

/* Every number counts from 0, except the two that players read. */
typedef struct almanac_date {
  int64_t game_ms;
  int64_t day;
  int64_t year;
  int64_t shown_year;
  int32_t season; /* an almanac_season */
  int32_t day_of_season;
  int32_t month;
  int32_t day_of_month; /* from 1 */
  int32_t weekday;      /* -1 for a day that is not in a week */
  int32_t hour;
  int32_t minute;
  int32_t second;
  const char* season_id;
  const char* season_name;
  const char* month_name;   /* the season's, in a calendar with no months */
  const char* weekday_name; /* empty for a day that is not in a week */
} almanac_date;

ALMANAC_API bool almanac_date_at(const almanac_world* world, int64_t game_ms, almanac_date* date,
                                 almanac_error* error);

/* Writes a day as "Tide, Reaping 10, 1492", which almanac_moment() accepts. It fails if `capacity`
 * bytes are too few, and ALMANAC_DATE_TEXT_BYTES are always enough. */
enum { ALMANAC_DATE_TEXT_BYTES = 512 };
ALMANAC_API bool almanac_date_text(const almanac_world* world, int64_t game_ms, size_t capacity,
                                   char* text, almanac_error* error);

/* Reads a time as almanacctl does: "45d15h" or "Reaping 10, 1492 18:00", or relative to `now_ms`,
 * "+6h", "dawn" or "winter:12". */
ALMANAC_API bool almanac_moment(const almanac_world* world, const char* typed, int64_t now_ms,
                                int64_t* game_ms, almanac_error* error);

typedef struct almanac_moon {
  double lit;     /* the share of its disc, from 0 to 1 */
  double age;     /* through its cycle: 0 when new, and 0.5 when full */
  int32_t phase;  /* an almanac_moon_phase */
  int32_t colour; /* 0xRRGGBB, or -1 if the world file gives none */
  const char* id;
  const char* name;
} almanac_moon;

enum { ALMANAC_MAX_MOONS = 8 };
ALMANAC_API bool almanac_moons(const almanac_world* world, int64_t game_ms, size_t capacity,
                               almanac_moon* moons, size_t* total, almanac_error* error);

/* Whole skies */

/* A position, or a zone if `zone` is not null. Only a position may have an altitude or a biome. */
typedef struct almanac_place {
  double x;
  double y;
  const double* altitude_m; /* above the sea; null for the ground */
  const char* zone;         /* an id */
  const char* biome_id;     /* takes the place of the zone's biome, unless it is null or empty */
} almanac_place;

/* Figures that never jump, for drawing: each is blended over the world's blend_minutes. */
typedef struct almanac_eased {
  double visibility_m;
  double light;
  double weather_light;
  double particles;
  double cloud_cover;
  double sun_elevation_deg;
  double sun_azimuth_deg;
} almanac_eased;

/* It begins with 48 doubles. The one at `index` is the field almanac_field_name(index), so a
 * binding can read them all as an array. Later releases name more of them. */
typedef struct almanac_sky {
  double kind_index; /* the field "kind": a place in almanac_kinds() */
  double intensity;  /* 0 to 1 */
  double precip_mm_per_hour;
  double heat;
  double temperature_c;
  double feels_like_c;
  double wind_mps;
  double wind_from_deg;
  double cloud_cover; /* 0 to 1 */
  double snow_depth_cm;
  double wetness; /* 0 to 1 */
  double sun_elevation_deg;
  double light; /* 0.15 to 1, including dimming by the weather */
  double weather_light;
  double visibility_m;
  double movement_mult;
  double audio_masking;
  double particles;
  double growth_mult;
  double thirst_mult;
  double hunger_mult;
  double stamina_regen_mult;
  double eased_visibility_m;
  double eased_light;
  double eased_particles;
  double eased_cloud_cover;
  double altitude_m;   /* the place's or the ground's, rounded to 10 */
  double pressure_hpa; /* at sea level */
  double humidity;     /* 0 to 1 */
  double dew_point_c;
  double cloud_base_m; /* above the place */
  double gust_mps;
  double later_fields[16]; /* 0 */

  double sun_azimuth_deg;
  double sun_colour[3]; /* red, green and blue, from 0 to 1 */
  double zenith_colour[3];
  double horizon_colour[3];
  double fog_colour[3];
  double latitude_deg;
  almanac_eased eased;
  almanac_eased eased_per_hour; /* how much each changes in a game hour */

  /* The first weather to come that is of another kind, within the horizon and seven days. If there
   * is none, its start is -1 and next_kind is `kind`. */
  int64_t next_start_ms;
  double next_from_deg; /* where it arrives from, or -1 if it does not move */

  int32_t heavy; /* heavy rain, or a blizzard */
  int32_t forced;
  int32_t band;         /* an almanac_band */
  int32_t local_season; /* an almanac_season: opposite to the date's across the equator */
  int32_t moon_phase;   /* an almanac_moon_phase: the first moon's, or new if there is none */
  int32_t moon_count;

  almanac_date date;
  almanac_moon moons[ALMANAC_MAX_MOONS];
  almanac_kind kind;
  almanac_kind next_kind;
  almanac_zone zone; /* with the place's biome, if it names one */
  const char* local_season_id;
  const char* event_id; /* of the event on the calendar that brings this weather, or empty */
  const char* storm;    /* the name of the cyclone that brings it, or empty */
} almanac_sky;

ALMANAC_API bool almanac_sky_at(const almanac_world* world, int64_t game_ms,
                                const almanac_place* place, almanac_sky* sky, almanac_error* error);

/* Samples: chosen fields at many points, far faster than a whole sky at each. A value is that of
 * the whole sky, rounded to a float. A call that is refused writes no value. */

/* A field's name, such as "temperature_c", and room for one value for each point. */
typedef struct almanac_column {
  const char* field;
  float* values;
} almanac_column;

/* `altitude_m` is null for points on the ground. */
ALMANAC_API bool almanac_sample(const almanac_world* world, int64_t game_ms, size_t count,
                                const double* x, const double* y, const double* altitude_m,
                                size_t column_count, const almanac_column* columns,
                                almanac_error* error);

/* The same with a biome for each point, as in almanac_place. The list may be null. */
ALMANAC_API bool almanac_sample_in_biomes(const almanac_world* world, int64_t game_ms, size_t count,
                                          const double* x, const double* y,
                                          const double* altitude_m, const char* const* biome_ids,
                                          size_t column_count, const almanac_column* columns,
                                          almanac_error* error);

/* An area cut into equal boxes, which are read at their middles, row by row from the north-west. */
typedef struct almanac_grid {
  almanac_area area;
  int32_t columns;
  int32_t rows;
} almanac_grid;

ALMANAC_API bool almanac_sample_grid(const almanac_world* world, int64_t game_ms,
                                     const almanac_grid* grid, size_t column_count,
                                     const almanac_column* columns, almanac_error* error);

/* The land, for drawing it. For each box this writes the ground's height, which is negative under
 * the sea and 0 in a world with no heights, and its zone's place in almanac_zones(). Either array
 * may be null. */
ALMANAC_API bool almanac_sample_map(const almanac_world* world, int64_t game_ms,
                                    const almanac_grid* grid, int32_t* heights_m, int32_t* zones,
                                    almanac_error* error);

/* Forecasts */

/* A stretch of unchanging weather, up to but not including its end. */
typedef struct almanac_spell {
  int64_t start_ms;
  int64_t end_ms;
  double intensity;
  int32_t heavy;
  int32_t forced;
  almanac_kind kind;
  const char* event_id;
  const char* storm;
} almanac_spell;

/* The spells from `from_ms` up to `until_ms`, in order and cut to that span, which may be in the
 * past. `*count` is how many were written. If that is `capacity`, ask again from the end of the
 * last one for any more. */
ALMANAC_API bool almanac_forecast(const almanac_world* world, int64_t from_ms, int64_t until_ms,
                                  const almanac_place* place, size_t capacity,
                                  almanac_spell* spells, size_t* count, almanac_error* error);

/* Cyclones */

/* A storm's centre at one moment, and the wind at the wall of its eye. */
typedef struct almanac_fix {
  int64_t game_ms;
  double x;
  double y;
  double wind_mps;
} almanac_fix;

typedef struct almanac_storm {
  almanac_fix now;      /* at `from_ms`; its game_ms is -1 if the storm is not yet born */
  almanac_fix landfall; /* its game_ms is -1 if there is none */
  int64_t start_ms;
  int64_t end_ms;
  double radius_tiles;
  double eye_tiles;
  int32_t clockwise; /* as south of the equator */
  int32_t forced;    /* whether it was sent */
  almanac_kind kind;
  const char* name; /* "Hurricane Ada" */
} almanac_storm;

/* The cyclones that live at any moment from `from_ms` up to `until_ms`, in order of birth. If the
 * two are equal, those that live then. The span is at most 400 days, with at most 300 storms. */
ALMANAC_API bool almanac_storms(const almanac_world* world, int64_t from_ms, int64_t until_ms,
                                size_t capacity, almanac_storm* storms, size_t* total,
                                almanac_error* error);

/* The track of the storm at `index` in that list. Between two fixes it runs straight. */
enum { ALMANAC_MAX_FIXES = 241 };
ALMANAC_API bool almanac_storm_track(const almanac_world* world, int64_t from_ms, int64_t until_ms,
                                     size_t index, size_t capacity, almanac_fix* fixes,
                                     size_t* total, almanac_error* error);

/* The clock */

/* A server's clock at one instant. */
typedef struct almanac_clock_reading {
  int64_t epoch;    /* rises at each start, skip and rewind: the only times that the clock jumps */
  int64_t sequence; /* orders the readings of one epoch */
  int64_t game_ms;
  int64_t utc_ms;            /* the server's real time, from 1970 */
  double game_ms_per_second; /* 0 while paused */
  double scale;
  int32_t paused;
  int32_t reserved; /* 0 */
} almanac_clock_reading;

/* The reading that came with a world's timeline. Any other world is paused at its start. */
ALMANAC_API bool almanac_world_clock(const almanac_world* world, almanac_clock_reading* reading,
                                     almanac_error* error);

/* Game time between readings. Within an epoch it never runs backward, however they are delayed. It
 * runs 0.4 real seconds behind the server, so that a pause arrives before it has been passed.
 * `real_seconds` is from any steady clock of yours. One thread may use a clock at a time. */
typedef struct almanac_clock almanac_clock;

ALMANAC_API almanac_clock* almanac_clock_new(almanac_error* error);
ALMANAC_API void almanac_clock_free(almanac_clock* clock);

/* Call this when a reading arrives. It uses the epoch, game_ms and game_ms_per_second. */
ALMANAC_API bool almanac_clock_sync(almanac_clock* clock, const almanac_clock_reading* reading,
                                    double real_seconds, almanac_error* error);

/* Stops the clock until the next reading. Call this when the server is unreachable. */
ALMANAC_API bool almanac_clock_hold(almanac_clock* clock, double real_seconds,
                                    almanac_error* error);

/* The time to show, which is 0 before the first reading. */
ALMANAC_API bool almanac_clock_at(const almanac_clock* clock, double real_seconds, int64_t* game_ms,
                                  almanac_error* error);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
