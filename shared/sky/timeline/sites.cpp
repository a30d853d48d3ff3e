#include "shared/sky/timeline/sites.hpp"

#include "shared/sky/timeline/timeline_cache.hpp"

namespace almanac::sky {
namespace {

// Consecutive columns or rows of a grid that lie in the same cells.
struct Stripe {
  std::int32_t index;
  std::size_t first;
  std::size_t end;
};

std::vector<Stripe> stripes_of(const std::vector<std::int32_t>& indexes) {
  std::vector<Stripe> stripes;
  for (std::size_t i = 0; i < indexes.size(); ++i) {
    if (stripes.empty() || stripes.back().index != indexes[i])
      stripes.push_back({indexes[i], i, i});
    ++stripes.back().end;
  }
  return stripes;
}

// The site of a zone in the cell of the site `own`. That cell's other sites begin at `others`.
std::uint32_t site_beside(Sites& sites, std::size_t own, std::size_t others, ZoneNumber zone) {
  if (sites.zones[own] == zone) return static_cast<std::uint32_t>(own);
  while (others < sites.size() && sites.zones[others] != zone) ++others;
  if (others == sites.size()) {
    sites.cells.push_back(sites.cells[own]);
    sites.mixes.push_back(sites.mixes[own]);
    sites.zones.push_back(zone);
  }
  return static_cast<std::uint32_t>(others);
}

}  // namespace

std::size_t Sites::bytes() const {
  return cells.capacity() * sizeof(Cell) + zones.capacity() * sizeof(ZoneNumber) +
         (mixes.capacity() + site_of_point.capacity()) * sizeof(std::uint32_t) + mix_table.bytes();
}

std::vector<std::int32_t> SiteFinder::cell_indexes(std::span<const double> coordinates) const {
  std::vector<std::int32_t> indexes(coordinates.size());
  simd::kernels().cell_indexes(coordinates, rules_.cell_tiles(), indexes.data());
  return indexes;
}

std::uint32_t SiteFinder::remote_mix(Sites& sites) const {
  return sites.mix_table(ClimateMix::of(rules_.climate_of(ZoneNumber::kUnzoned)));
}

template <class Visit>
void SiteFinder::look_around(std::span<const Cell> cells, Visit visit) const {
  std::vector<std::uint32_t> near(cells.size());
  std::size_t count = 0;
  const CellRange near_zones = rules_.near_zones();
  for (std::uint32_t i = 0; i < cells.size(); ++i) {
    near[count] = i;
    count += static_cast<std::size_t>(near_zones.contains(cells[i]));
  }
  const CacheSeries series = TimelineCache::surroundings_under(rules_);
  if (count == 0) return;
  ConcurrentCache<Surroundings>::Batch batch;
  for (std::size_t first = 0; first < count; first += batch.kSize) {
    const auto some = std::span(near).subspan(first, std::min(batch.kSize, count - first));
    for (std::size_t i = 0; i < some.size(); ++i) batch.keys[i] = series.at(cells[some[i]]);
    cache_.surroundings.find_all(batch, some.size());
    for (std::size_t i = 0; i < some.size(); ++i) {
      if (!batch.is_found[i]) batch.values[i] = cache_.surroundings_of(rules_, cells[some[i]]);
      visit(some[i], batch.values[i]);
    }
  }
}

void SiteFinder::find_points(std::span<const double> x, std::span<const double> y,
                             Sites& sites) const {
  const auto columns = cell_indexes(x);
  const auto rows = cell_indexes(y);
  const int tiles = rules_.cell_tiles();
  sites.cells.resize(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) sites.cells[i] = {columns[i], rows[i], tiles};
  sites.zones.assign(x.size(), ZoneNumber::kUnzoned);
  sites.mixes.assign(x.size(), remote_mix(sites));
  sites.site_of_point.clear();
  look_around(sites.cells, [&](std::size_t i, const Surroundings& around) {
    sites.zones[i] = around.zone_at(rules_, sites.cells[i], {x[i], y[i]});
    sites.mixes[i] = sites.mix_table(around.mix);
  });
  if (!has_cells_) merge_cells(sites);
}

// Each cell first gets one site, for its first point. Other zones in it get theirs after all those.
void SiteFinder::find_grid(std::span<const double> x, std::span<const double> y,
                           Sites& sites) const {
  const auto across = stripes_of(cell_indexes(x));
  const auto down = stripes_of(cell_indexes(y));
  const std::size_t count = across.size() * down.size();
  const int tiles = rules_.cell_tiles();
  std::vector<Cell> cells(count);
  for (auto cell = cells.begin(); const Stripe& row : down) {
    for (const Stripe& column : across) *cell++ = {column.index, row.index, tiles};
  }
  sites.cells = cells;
  sites.zones.assign(count, ZoneNumber::kUnzoned);
  sites.mixes.assign(count, remote_mix(sites));
  sites.site_of_point.resize(count == x.size() * y.size() ? 0 : x.size() * y.size());
  const auto for_each_point = [&](const Stripe& column, const Stripe& row, auto site_at) {
    for (std::size_t j = row.first; j < row.end; ++j) {
      for (std::size_t i = column.first; i < column.end; ++i)
        sites.site_of_point[j * x.size() + i] = site_at(Position{x[i], y[j]});
    }
  };
  for (std::uint32_t site = 0; site < count && !sites.site_of_point.empty();) {
    const Stripe& row = down[site / across.size()];
    for (const Stripe& column : across)
      for_each_point(column, row, [own = site++](Position) { return own; });
  }
  look_around(cells, [&](std::uint32_t site, const Surroundings& around) {
    const Stripe& column = across[site % across.size()];
    const Stripe& row = down[site / across.size()];
    const Cell cell = cells[site];
    const Position first{x[column.first], y[row.first]};
    sites.zones[site] = around.zone_at(rules_, cell, first);
    sites.mixes[site] = sites.mix_table(around.mix);
    if (sites.site_of_point.empty() || (around.zone_count == 1 && cell.area().contains(first) &&
                                        cell.area().contains({x[column.end - 1], y[row.end - 1]})))
      return;
    for_each_point(column, row, [&, others = sites.size()](Position position) {
      return site_beside(sites, site, others, around.zone_at(rules_, cell, position));
    });
  });
  if (!has_cells_) merge_cells(sites);
}

// Where a whole zone has one sky, its first site serves all of its points.
void SiteFinder::merge_cells(Sites& sites) const {
  constexpr std::uint32_t kUnseen = UINT32_MAX;
  std::vector<std::uint32_t> site_of_zone(rules_.zone_count(), kUnseen);
  std::vector<std::uint32_t> merged(sites.size());
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < merged.size(); ++i) {
    std::uint32_t& site = site_of_zone[raw(sites.zones[i])];
    if (site == kUnseen) {
      sites.zones[count] = sites.zones[i];
      sites.cells[count] = sites.cells[i];
      site = count++;
    }
    merged[i] = site;
  }
  sites.cells.resize(count);
  sites.zones.resize(count);
  sites.mixes.resize(count);
  for (std::uint32_t& site : sites.site_of_point) site = merged[site];
  if (sites.site_of_point.empty()) sites.site_of_point = std::move(merged);
}

}  // namespace almanac::sky
