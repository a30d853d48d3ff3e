/* Prints a sky, a day's forecast and a map of the cloud, with no server.
 *   sky                          the preset "fronts", with the seed 42
 *   sky FILE [X Y [MOMENT]]      a timeline from `almanacctl timeline export FILE` */
#include <almanac/almanac.h>
#include <stdio.h>
#include <stdlib.h>

static almanac_error error;

static void check(bool is_done) {
  if (is_done) return;
  (void)fprintf(stderr, "%s: %s\n", error.reason, error.message);
  exit(1);
}

/* The library reads no file, so that a game can keep a timeline wherever it keeps its assets. */
static almanac_world* load_timeline(const char* path) {
  FILE* file = fopen(path, "rb");
  const long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  char* bytes = size < 0 || fseek(file, 0, SEEK_SET) != 0 ? NULL : malloc((size_t)size + 1);
  if (!bytes || fread(bytes, 1, (size_t)size, file) != (size_t)size) {
    perror(path);
    exit(1);
  }
  almanac_world* world = almanac_world_from_timeline(bytes, (size_t)size, &error);
  free(bytes);
  (void)fclose(file);
  return world;
}

static void print_sky(const almanac_world* world, int64_t now, const almanac_place* place) {
  almanac_sky sky;
  char day[ALMANAC_DATE_TEXT_BYTES];
  check(almanac_sky_at(world, now, place, &sky, &error));
  check(almanac_date_text(world, now, sizeof(day), day, &error));
  printf("%s, %02d:%02d in %s\n", day, sky.date.hour, sky.date.minute, sky.zone.id);
  printf("%s%s, %.6f C, wind %.6f m/s, cloud %.6f\n", sky.kind.label, sky.forced ? " (forced)" : "",
         sky.temperature_c, sky.wind_mps, sky.cloud_cover);
}

static void print_forecast(const almanac_world* world, int64_t now, const almanac_place* place) {
  const int64_t minute_ms = 60000;
  almanac_spell spells[8];
  size_t count = 0;
  check(almanac_forecast(world, now, now + 1440 * minute_ms, place, 8, spells, &count, &error));
  for (size_t i = 0; i < count; ++i) {
    printf("  in %4d minutes: %s, %.2f\n", (int)((spells[i].start_ms - now) / minute_ms),
           spells[i].kind.label, spells[i].intensity);
  }
}

static void print_cloud(const almanac_world* world, int64_t now) {
  enum { kColumns = 64, kRows = 16 };
  float cloud[kRows][kColumns];
  const almanac_column column = {"cloud_cover", (float*)cloud};
  almanac_grid grid = {.columns = kColumns, .rows = kRows};
  check(almanac_world_map(world, &grid.area, &error));
  check(almanac_sample_grid(world, now, &grid, 1, &column, &error));
  for (int row = 0; row < kRows; ++row) {
    for (int i = 0; i < kColumns; ++i) putchar(" .:oO#"[(int)(cloud[row][i] * 5)]);
    putchar('\n');
  }
}

int main(int count, char** arguments) {
  almanac_world* world =
      count > 1 ? load_timeline(arguments[1]) : almanac_world_from_preset("fronts", 42, &error);
  check(world != NULL);

  almanac_place place = {.x = 640, .y = 480};
  if (count > 3) {
    place.x = strtod(arguments[2], NULL);
    place.y = strtod(arguments[3], NULL);
  }
  almanac_clock_reading clock;
  check(almanac_world_clock(world, &clock, &error));
  int64_t now = clock.game_ms;
  if (count > 4) check(almanac_moment(world, arguments[4], now, &now, &error));

  print_sky(world, now, &place);
  print_forecast(world, now, &place);
  print_cloud(world, now);
  almanac_world_free(world);
  return 0;
}
