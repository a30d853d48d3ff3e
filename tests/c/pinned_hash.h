/* One hash of over a million of the library's answers, which every platform must agree on. */
#ifndef ALMANAC_TESTS_PINNED_HASH_H
#define ALMANAC_TESTS_PINNED_HASH_H

#include <stddef.h>
#include <stdint.h>

/* It changes only with a preset, or with a deliberate change to the weather. */
#define PINNED_HASH UINT64_C(0x5dace5c5afa63e9b)

/* `timeline` is tests/saved/timelines/version-1.timeline. Gives 0 if a call fails, or if fewer than
 * a million values were hashed. */
uint64_t pinned_hash(const void* timeline, size_t size);

#endif
