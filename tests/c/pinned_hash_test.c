/* pinned-hash-test TIMELINE: checks that this platform's library gives the pinned hash. */
#include <almanac/almanac.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "pinned_hash.h"

/* A refusal is an exception inside the library, and each platform unwinds in its own way. */
static bool refuses_bad_toml(void) {
  almanac_error error = {"", ""};
  return !almanac_world_from_toml("[\xC3\xA9", 3, 1, &error) &&
         strcmp(error.reason, "bad_world_file") == 0;
}

int main(int count, char** arguments) {
  static char timeline[1 << 20];
  FILE* file = count == 2 ? fopen(arguments[1], "rb") : NULL;
  if (!file) {
    puts("usage: pinned-hash-test tests/saved/timelines/version-1.timeline");
    return 2;
  }
  const size_t size = fread(timeline, 1, sizeof(timeline), file);
  (void)fclose(file);
  if (!refuses_bad_toml()) {
    puts("a bad world file was not refused");
    return 1;
  }
  const uint64_t hash = pinned_hash(timeline, size);
  printf("0x%016" PRIx64 " %s\n", hash,
         hash == PINNED_HASH ? "as pinned" : "is NOT the pinned hash");
  return hash == PINNED_HASH ? 0 : 1;
}
