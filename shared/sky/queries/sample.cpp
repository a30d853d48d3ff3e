#include "shared/sky/queries/sample.hpp"

#include <cmath>
#include <deque>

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

// Each takes as many points at a time as keep its working memory small.
constexpr std::size_t kPointsPerSlice = 4'096;
constexpr int kPointsPerBand = 65'536;

void sample_points(const Timeline& timeline, GameTime time, Points points,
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
    finder.find_points(points.x.subspan(first, count), points.y.subspan(first, count), sites);
    for (auto& [reader, read] : readers) reader.read(sites, read);
    sampler.fill(sites, trails, first);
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
    Sampler(timeline, time, plan, columns).fill(*scan.sites, trails, first);
  }
}

}  // namespace

Result<void> sample(const Timeline& timeline, GameTime time, Points points,
                    std::span<const Column> columns) {
  const auto [x, y] = points;
  if (x.size() != y.size()) {
    return refuse(Reason::kBadArgument, "x and y must be of one length, not {} and {}", x.size(),
                  y.size());
  }
  const bool are_finite = simd::kernels().are_finite(x) && simd::kernels().are_finite(y);
  for (std::size_t i = 0; !are_finite && i < x.size(); ++i) {
    if (std::isfinite(x[i]) && std::isfinite(y[i])) continue;
    return refuse(Reason::kBadArgument,
                  "a position must be two finite numbers, and the one at index {} is {}, {}", i,
                  x[i], y[i]);
  }
  return check_lengths(columns, x.size()).map([&] {
    sample_points(timeline, time, points, columns);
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
