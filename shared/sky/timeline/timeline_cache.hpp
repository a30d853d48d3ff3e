// What a timeline and all of its copies have worked out lately. A key holds all that its value
// depends on, so no entry is ever out of date, whichever copy reads it. Any thread may call it, and
// none waits for another.
#pragma once

#include <array>

#include "shared/base/types/concurrent_cache.hpp"
#include "shared/sky/timeline/cache_series.hpp"
#include "shared/sky/timeline/grid_cache.hpp"
#include "shared/sky/timeline/storm_cache.hpp"
#include "shared/sky/weather/cell_weather.hpp"

namespace almanac::sky {

// The jump in temperature at the start of a revision. Reloads that follow each other closely form
// a chain of fades, which every reading would otherwise work through again.
struct ReloadJump {
  RevisionId revision{};  // never reused, even after a rewind
  Micro celsius;
};

struct LyingSnow {
  std::uint32_t millionths_cm : 31 = 0;
  std::uint32_t is_sure : 1 =
      0;  // whether any depth on that day would give the same, not just none
  std::uint32_t proven_from = 0;  // the day from which it was worked out
};

// Six hours of snow.
struct SnowBlock {
  std::array<std::uint16_t, kQuartersPerKnot> hundredths_cm{};  // at the start of each quarter
  std::array<LyingSnow, 2> at_end;  // from the two days on which the ground counts as bare
};

class TimelineCache {
 public:
  // Each table has a fixed share of the budget, so that none can starve another, and takes memory
  // only as it fills.
  explicit TimelineCache(std::size_t max_bytes)
      : blocks(max_bytes / 32 * 10),
        progress(max_bytes / 32 * 5),
        summaries(max_bytes / 32 * 3),
        surroundings(max_bytes / 32 * 2),
        snow_blocks(max_bytes / 32 * 5),
        snow_at_midnight(max_bytes / 32 * 4),
        jumps(max_bytes / 32),
        grids(max_bytes / 32 * 2) {}

  std::size_t bytes() const {
    return blocks.bytes() + progress.bytes() + summaries.bytes() + surroundings.bytes() +
           snow_blocks.bytes() + snow_at_midnight.bytes() + jumps.bytes() + grids.bytes();
  }

  static CacheSeries surroundings_under(const CompiledSky& rules) { return {0, rules.serial()}; }

  CellSummary summary_of(const CompiledSky& rules, Cell cell) {
    const CacheKey key = surroundings_under(rules).at(cell);
    if (const auto known = summaries.find(key)) return *known;
    const Surroundings around(rules, cell);
    const CellSummary found(rules, cell, around);
    summaries.put(key, found);
    if (!found.is_complete()) surroundings.put(key, around);
    return found;
  }

  Surroundings surroundings_of(const CompiledSky& rules, Cell cell) {
    const CacheKey key = surroundings_under(rules).at(cell);
    if (const auto known = surroundings.find(key)) return *known;
    const Surroundings found(rules, cell);
    surroundings.put(key, found);
    return found;
  }

  ConcurrentCache<CellBlock> blocks;
  ConcurrentCache<CellProgress> progress;
  ConcurrentCache<CellSummary> summaries;
  ConcurrentCache<Surroundings> surroundings;  // only where the summary is not complete
  ConcurrentCache<SnowBlock> snow_blocks;
  ConcurrentCache<LyingSnow> snow_at_midnight;
  ConcurrentCache<ReloadJump> jumps;
  GridCache grids;
  StormCache storms;
};

}  // namespace almanac::sky
