#include "shared/sky/timeline/trails.hpp"

#include "shared/sky/timeline/timeline_cache.hpp"

namespace almanac::sky {
namespace {

// So many sites' slots stay in the processor's cache from being read until they are written.
constexpr std::size_t kSitesAtOnce = 512;

}  // namespace

void TrailReader::read(const Sites& sites, Trails& trails) {
  trails.span = span_;
  trails.numbers.resize(sites.size());
  trails.jitters.resize(sites.size());
  if (rules_.fronts() == nullptr) {
    for (std::size_t i = 0; i < sites.size(); ++i) trails.numbers[i] = trails.table({sites.zones[i]});
    return;
  }
  for (std::size_t first = 0; first < sites.size(); first += kSitesAtOnce)
    read_some(sites, first, std::min(kSitesAtOnce, sites.size() - first), trails);
}

void TrailReader::read_some(const Sites& sites, std::size_t first, std::size_t count,
                            Trails& trails) {
  struct Miss {
    CellProgress progress;
    std::size_t site;
    ConcurrentCache<CellProgress>::Hint hint;
  };
  std::vector<Miss> misses;
  const CacheSeries series(hash_of(span_.series, span_.length), rules_.serial());
  const auto key_of = [&](std::size_t site) {
    CacheSeries own = series;
    const std::uint64_t stand_in = raw(rules_.stand_in_for(sites.zones[site]));
    own.name += stand_in * 0x9E3779B97F4A7C15U;
    own.version += stand_in;
    return own.at(sites.cells[site]);
  };
  const auto take = [&](std::size_t site, const CellProgress& progress) {
    trails.numbers[site] = trails.table(progress.trail);
    trails.jitters[site] = progress.jitter;
  };
  cache_.progress.find_each(
      count, [&](std::size_t i) { return key_of(first + i); },
      [&](std::size_t i, const std::optional<CellProgress>& known, auto hint) {
        if (known && known->quarter == span_.last_quarter) return take(first + i, *known);
        if (misses.empty()) misses.reserve(count - i);
        misses.push_back(
            {known ? *known : CellProgress{.trail = {rules_.stand_in_for(sites.zones[first + i])}},
             first + i, hint});
      });
  if (misses.empty()) return;

  std::vector<CellStepper::Task> tasks(misses.size());
  std::ranges::transform(misses, tasks.begin(), [&](Miss& miss) {
    return CellStepper::Task{sites.cells[miss.site],
                             &sites.mix_table.values()[sites.mixes[miss.site]], &miss.progress};
  });
  if (!stepper_) stepper_.emplace(rules_, span_.last_quarter, span_.length, expected_);
  stepper_->advance(tasks);
  for (const auto& [progress, site, hint] : misses) {
    take(site, progress);
    cache_.progress.put(key_of(site), progress, hint);
  }
}

}  // namespace almanac::sky
