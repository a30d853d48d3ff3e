// The natural weather of many sites in the last few quarters of an hour.
#pragma once

#include "shared/base/types/concurrent_cache.hpp"
#include "shared/sky/timeline/sites.hpp"
#include "shared/sky/weather/cell_weather.hpp"

namespace almanac::sky {

// Which quarters to read. The cache keeps each series apart, and the latest of each for a cell.
struct TrailSpan {
  enum class Series : std::uint8_t { kPresent, kAhead };

  Series series = Series::kPresent;
  int length = 1;  // at most Trail::kMaxQuarters
  std::int64_t last_quarter = 0;

  bool operator==(const TrailSpan&) const = default;
};

// Without fronts, all sites have one empty trail, and there is no jitter.
struct Trails {
  TrailSpan span;

  // One of each for each site.
  std::vector<std::uint32_t> numbers;  // in `table`
  std::vector<Jitter> jitters;

  Interner<Trail> table;  // it keeps its numbers when the sites are replaced

  std::size_t bytes() const {
    return numbers.capacity() * sizeof(std::uint32_t) + jitters.capacity() * sizeof(Jitter) +
           table.bytes();
  }
};

// It belongs to one thread, and must not outlive the rules or the cache.
class TrailReader {
 public:
  // `sites` is about how many it will read in all.
  TrailReader(const CompiledSky& rules, TimelineCache& cache, TrailSpan span, std::size_t sites)
      : rules_(rules), cache_(cache), span_(span), expected_(sites) {}

  // All calls' mixes are from one table.
  void read(const Sites& sites, Trails& trails);

 private:
  using Batch = ConcurrentCache<CellProgress>::Batch;

  void catch_up(const Sites& sites, std::size_t first, std::size_t count, Batch& batch);

  const CompiledSky& rules_;
  TimelineCache& cache_;
  const TrailSpan span_;
  const std::size_t expected_;
  std::optional<CellStepper> stepper_;
  std::vector<CellStepper::Task> tasks_;
};

}  // namespace almanac::sky
