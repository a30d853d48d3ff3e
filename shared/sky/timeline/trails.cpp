#include "shared/sky/timeline/trails.hpp"

#include "shared/sky/timeline/timeline_cache.hpp"

namespace almanac::sky {

void TrailReader::read(const Sites& sites, Trails& trails) {
  trails.span = span_;
  trails.numbers.resize(sites.size());
  trails.jitters.resize(sites.size());
  if (rules_.fronts() == nullptr) {
    std::ranges::fill(trails.numbers, trails.table(Trail()));
    return;
  }
  Batch batch;
  tasks_.resize(std::min(Batch::kSize, sites.size()));
  const CacheSeries series(
      hash_of(span_.series, span_.length),
      hash_of(rules_.serial(), span_.last_quarter >> CellProgress::kQuarterBits));
  for (std::size_t first = 0; first < sites.size(); first += Batch::kSize) {
    const std::size_t count = std::min(Batch::kSize, sites.size() - first);
    const Cell* const cells = &sites.cells[first];
    const ZoneNumber* const zones = &sites.zones[first];
    const Microclimate* const locals = &sites.microclimates[first];
    for (std::size_t i = 0; i < count; ++i) {
      const auto key = rules_.weather_key(zones[i], locals[i], sites.names_biome(first + i));
      batch.keys[i] = series.variant(key).at(cells[i]);
    }
    cache_.progress.find_all(batch, count);
    catch_up(sites, first, count, batch);
    std::uint32_t* const numbers = &trails.numbers[first];
    Jitter* const jitters = &trails.jitters[first];
    for (std::size_t i = 0; i < count; ++i) {
      numbers[i] = trails.table(batch.values[i].trail);
      jitters[i] = batch.values[i].jitter();
    }
  }
}

void TrailReader::catch_up(const Sites& sites, std::size_t first, std::size_t count, Batch& batch) {
  const int length = span_.length;
  const std::int64_t quarter = span_.last_quarter;
  auto task = tasks_.begin();
  for (std::uint32_t i = 0; i < count; ++i) {
    const CellProgress& known = batch.values[i];
    const std::int64_t behind = batch.is_found[i] ? known.quarters_before(quarter) : -1;
    if (behind == 0) continue;
    const std::size_t site = first + i;
    const Microclimate local = sites.microclimates[site];
    const bool goes_on = behind > 0 && behind <= length;
    *task++ = {sites.cells[site],
               sites.mixes[site],
               goes_on ? known.trail : Trail(local.climate),
               goes_on ? known.jitter() : Jitter(),
               i,
               static_cast<std::int16_t>(goes_on ? behind : length + 1),
               sites.zones[site],
               local};
  }
  const std::span tasks(tasks_.begin(), task);
  if (tasks.empty()) return;
  if (!stepper_) stepper_.emplace(rules_, quarter, length, expected_);
  stepper_->advance(tasks, sites.mix_table.values());
  for (const CellStepper::Task& done : tasks) {
    batch.values[done.id] = {done.trail, quarter, done.jitter};
    cache_.progress.put(batch.keys[done.id], batch.values[done.id], batch.hints[done.id]);
  }
}

}  // namespace almanac::sky
