#include "shared/sky/queries/sample.hpp"

#include <cmath>
#include <deque>
#include <unordered_map>

#include "shared/sky/queries/sampler.hpp"
#include "shared/sky/timeline/timeline_cache.hpp"

namespace almanac::sky {
namespace {

Result<void> check_lengths(std::span<const Column> columns, std::size_t count) {
  for (const auto& [field, values] : columns) {
    if (values.size() == count) continue;
    return refuse(Reason::kBadArgument, "the column {} has room for {} values, and needs {}",
                  name(field), values.size(), count);
  }
  return {};
}

Result<void> check_points(const Points& points) {
  const auto& [x, y, altitude_m, biome_ids] = points;
  if (x.size() != y.size()) {
    return refuse(Reason::kBadArgument, "x and y must be of one length, not {} and {}", x.size(),
                  y.size());
  }
  for (const auto& [list, size] :
       {std::pair{"altitude_m", altitude_m.size()}, {"biome_id", biome_ids.size()}}) {
    if (size == 0 || size == x.size()) continue;
    return refuse(Reason::kBadArgument,
                  "{} must be empty or as long as x, which has {}, but it has {}", list, x.size(),
                  size);
  }
  const auto are_finite = simd::kernels().are_finite;
  if (are_finite(x) && are_finite(y) && are_finite(altitude_m)) return {};
  std::size_t i = 0;
  for (; std::isfinite(x[i]) && std::isfinite(y[i]); ++i) {
    if (altitude_m.empty() || std::isfinite(altitude_m[i])) continue;
    return refuse(Reason::kBadArgument,
                  "an altitude must be a finite number, and the one at index {} is {}", i,
                  altitude_m[i]);
  }
  return refuse(Reason::kBadArgument,
                "a position must be two finite numbers, and the one at index {} is {}, {}", i, x[i],
                y[i]);
}

using Biomes = std::vector<const SharedValue<std::string>*>;

Result<Biomes> find_biomes(const Timeline& timeline, GameTime time,
                           std::span<const std::string_view> ids) {
  Biomes biomes(ids.size());
  std::unordered_map<std::string_view, Biomes::value_type> known{{"", nullptr}};
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const auto [slot, is_new] = known.try_emplace(ids[i]);
    if (is_new) {
      const auto found = timeline.find_biome(ids[i], time);
      if (!found) return pass_on(found);
      // One that only later rules have leaves its point the zone's own.
      slot->second = timeline.rules_at(time).find_biome(***found);
    }
    biomes[i] = slot->second;
  }
  return biomes;
}

// Each takes as many points at a time as keep its working memory small.
constexpr std::size_t kPointsPerSlice = 4'096;
constexpr int kPointsPerBand = 65'536;

void sample_points(const Timeline& timeline, GameTime time, const CheckedPoints& points,
                   std::span<const Column> columns) {
  const SamplePlan plan(timeline, time, columns);
  const SiteFinder finder(timeline, time);
  Sampler sampler(timeline, time, plan, columns);
  Sites sites;
  std::deque<std::pair<TrailReader, Trails>> readers;
  std::vector<const Trails*> trails;
  trails.reserve(plan.spans.size());
  for (const TrailSpan& span : plan.spans) {
    trails.push_back(&readers
                          .emplace_back(TrailReader(timeline.rules_at(time), *timeline.cache, span,
                                                    points.x.size()),
                                        Trails())
                          .second);
  }
  for (std::size_t first = 0; first < points.x.size(); first += kPointsPerSlice) {
    const std::size_t count = std::min(kPointsPerSlice, points.x.size() - first);
    const auto slice = [&](auto list) { return list.empty() ? list : list.subspan(first, count); };
    finder.find_points(
        {slice(points.x), slice(points.y), slice(points.altitude_m), slice(points.biomes)}, sites);
    for (auto& [reader, read] : readers) reader.read(sites, read);
    sampler.fill(sites, {slice(points.x), slice(points.y)}, trails, first);
  }
}

// Takes from the cache as much as it has, and works out the rest.
GridScan scan_band(const Timeline& timeline, GameTime time, const SamplePlan& plan, GridKey key) {
  GridScan scan = timeline.cache->grids.find(key);
  if (!scan.sites) {
    auto sites = std::make_shared<Sites>();
    SiteFinder(timeline, time).find_grid(key.x, key.y, *sites);
    scan.sites = std::move(sites);
  }
  scan.trails.resize(std::max(scan.trails.size(), plan.spans.size()));
  bool is_changed = false;
  for (const TrailSpan& span : plan.spans) {
    auto& known = scan.trails[raw(span.series)];
    if (known && known->span == span) continue;
    auto trails = std::make_shared<Trails>();
    TrailReader(timeline.rules_at(time), *timeline.cache, span, scan.sites->size())
        .read(*scan.sites, *trails);
    known = std::move(trails);
    is_changed = true;
  }
  if (!is_changed) return scan;
  std::size_t bytes = scan.sites->bytes();
  for (const auto& trails : scan.trails) bytes += trails->bytes();
  timeline.cache->grids.put(std::move(key), scan, bytes);
  return scan;
}

void sample_grid(const Timeline& timeline, GameTime time, const RadarGrid& grid,
                 std::span<const Column> columns) {
  const SamplePlan plan(timeline, time, columns);
  GridKey key{.rules_serial = timeline.rules_at(time).serial(),
              .has_cells = timeline.has_cells(time)};
  for (int column = 0; column < grid.columns; ++column) key.x.push_back(grid.point(column, 0).x);
  const int rows_per_band = std::max(1, kPointsPerBand / grid.columns);
  for (int row = 0; row < grid.rows;) {
    const std::size_t first = static_cast<std::size_t>(row) * key.x.size();
    key.y.resize(static_cast<std::size_t>(std::min(rows_per_band, grid.rows - row)));
    for (double& y : key.y) y = grid.point(0, row++).y;
    const GridScan scan = scan_band(timeline, time, plan, key);
    std::vector<const Trails*> trails;
    trails.reserve(plan.spans.size());
    for (const TrailSpan& span : plan.spans) trails.push_back(scan.trails[raw(span.series)].get());
    Sampler(timeline, time, plan, columns).fill(*scan.sites, {key.x, key.y, true}, trails, first);
  }
}

}  // namespace

Result<void> sample(const Timeline& timeline, GameTime time, Points points,
                    std::span<const Column> columns) {
  if (const auto sound = check_points(points); !sound) return pass_on(sound);
  const auto biomes =
      points.biome_ids.empty() ? Biomes() : find_biomes(timeline, time, points.biome_ids);
  if (!biomes) return pass_on(biomes);
  return check_lengths(columns, points.x.size()).map([&] {
    sample_points(timeline, time, {points.x, points.y, points.altitude_m, *biomes}, columns);
  });
}

Result<void> check_grid(const RadarGrid& grid) {
  if (grid.columns >= 1 && grid.rows >= 1 && plan_radar({grid.area, 1, 1}, 1, 1)) return {};
  return refuse(Reason::kBadArgument,
                "a grid needs a column, a row, and an area of at least 1 by 1 within {:.0f}",
                kMaxCoordinate);
}

Result<void> sample(const Timeline& timeline, GameTime time, const RadarGrid& grid,
                    std::span<const Column> columns) {
  return check_lengths(columns, grid.size()).map([&] {
    sample_grid(timeline, time, grid, columns);
  });
}

}  // namespace almanac::sky
