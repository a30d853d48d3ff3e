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

// Calls visit(index, value) for each of some cells. make(cell) gives a value that the table lacks.
template <class Value, class Make, class Visit>
void read_cached(const ConcurrentCache<Value>& table, CacheSeries series, const Cell* cells,
                 std::span<const std::uint32_t> indexes, Make make, Visit visit) {
  typename ConcurrentCache<Value>::Batch batch;
  for (std::size_t first = 0; first < indexes.size(); first += batch.kSize) {
    const auto some = indexes.subspan(first, std::min(batch.kSize, indexes.size() - first));
    for (std::size_t i = 0; i < some.size(); ++i) batch.keys[i] = series.at(cells[some[i]]);
    table.find_all(batch, some.size());
    for (std::size_t i = 0; i < some.size(); ++i) {
      if (!batch.is_found[i]) [[unlikely]]
        batch.values[i] = make(cells[some[i]]);
      visit(some[i], batch.values[i]);
    }
  }
}

// The site of a zone in the cell of the site `own`. That cell's other sites begin at `others`.
std::uint32_t site_beside(const CompiledSky& rules, Sites& sites, std::size_t own,
                          std::size_t others, ZoneNumber zone) {
  if (sites.zones[own] == zone) return static_cast<std::uint32_t>(own);
  while (others < sites.size() && sites.zones[others] != zone) ++others;
  if (others == sites.size()) {
    sites.cells.push_back(sites.cells[own]);
    sites.mixes.push_back(sites.mixes[own]);
    sites.microclimates.push_back(sites.microclimates[own]);
    sites.microclimates.back().climate = rules.climate_of(zone, sites.cells[own].centre().y);
    sites.zones.push_back(zone);
  }
  return static_cast<std::uint32_t>(others);
}

}  // namespace

std::size_t Sites::bytes() const {
  return cells.capacity() * sizeof(Cell) + zones.capacity() * sizeof(ZoneNumber) +
         microclimates.capacity() * sizeof(Microclimate) +
         (mixes.capacity() + site_of_point.capacity()) * sizeof(std::uint32_t) + mix_table.bytes();
}

std::vector<std::int32_t> SiteFinder::cell_indexes(std::span<const double> coordinates) const {
  std::vector<std::int32_t> indexes(coordinates.size());
  simd::kernels().cell_indexes(coordinates, rules_.cell_tiles(), indexes.data());
  return indexes;
}

template <class PositionOf, class OnBorder>
void SiteFinder::describe(Sites& sites, PositionOf position_of, OnBorder on_border) const {
  const std::size_t size = sites.cells.size();
  const ClimateNumber remote = rules_.climate_of(ZoneNumber::kUnzoned, 0);
  sites.zones.assign(size, ZoneNumber::kUnzoned);
  sites.microclimates.assign(size, {remote});
  sites.mixes.assign(size, sites.mix_table(ClimateMix::of(remote)));
  sites.is_level = !rules_.relief().varies_by_cell();

  std::vector<std::uint32_t> near(size);
  std::size_t count = 0;
  const CellRange near_zones = rules_.near_zones();
  for (std::uint32_t i = 0; i < size; ++i) {
    near[count] = i;
    count += static_cast<std::size_t>(near_zones.contains(sites.cells[i]));
  }
  if (count == 0) return;
  const CacheSeries series = TimelineCache::surroundings_under(rules_);
  std::uint32_t* next_left = near.data();  // the cells that need more take the place of those read
  read_cached(
      cache_.summaries, series, sites.cells.data(), std::span(near).first(count),
      [&](Cell cell) { return cache_.summary_of(rules_, cell); },
      [&table = sites.mix_table, zones = sites.zones.data(), locals = sites.microclimates.data(),
       mixes = sites.mixes.data(), &next_left](std::uint32_t i, const CellSummary& summary) {
        zones[i] = summary.zone();
        locals[i] = summary.microclimate;
        mixes[i] = table(summary.mix());
        *next_left = i;
        next_left += static_cast<int>(!summary.is_complete());
      });
  const std::span left(near.data(), next_left);
  std::vector<std::pair<std::uint32_t, Surroundings>> borders;
  borders.reserve(left.size());
  read_cached(
      cache_.surroundings, series, sites.cells.data(), left,
      [&](Cell cell) { return cache_.surroundings_of(rules_, cell); },
      [&](std::uint32_t i, const Surroundings& around) { borders.emplace_back(i, around); });
  // These are two loops, so that the first's reads of a painted picture overlap.
  for (const auto& [i, around] : borders)
    sites.zones[i] = around.zone_at(rules_, sites.cells[i], position_of(i));
  for (const auto& [i, around] : borders) {
    sites.microclimates[i].climate = rules_.climate_of(sites.zones[i], sites.cells[i].centre().y);
    sites.mixes[i] = sites.mix_table(around.mix);
    on_border(i, around);
  }
}

void SiteFinder::find_points(const CheckedPoints& points, Sites& sites) const {
  const auto columns = cell_indexes(points.x);
  const auto rows = cell_indexes(points.y);
  const int tiles = rules_.cell_tiles();
  sites.cells.resize(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) sites.cells[i] = {columns[i], rows[i], tiles};
  sites.site_of_point.clear();
  describe(
      sites,
      [&](std::size_t i) {
        return Position{points.x[i], points.y[i]};
      },
      [](std::size_t /*site*/, const Surroundings& /*around*/) {});
  add_details(points, sites);
  if (!has_cells_ && !sites.has_details()) merge_cells(sites);
}

void SiteFinder::add_details(const CheckedPoints& points, Sites& sites) const {
  sites.has_altitudes = !points.altitude_m.empty();
  sites.is_level = sites.is_level && !sites.has_altitudes;
  for (std::size_t i = 0; i < points.altitude_m.size(); ++i)
    sites.microclimates[i].altitude = altitude_at(points.altitude_m[i]);
  sites.biomes = points.biomes;
  for (std::size_t i = 0; i < points.biomes.size(); ++i) {
    if (!sites.names_biome(i)) continue;
    ClimateNumber& climate = sites.microclimates[i].climate;
    climate = rules_.climate_of(points.biomes[i], climate);
    sites.mixes[i] = sites.mix_table(ClimateMix::of(climate));
  }
}

// Each cell first gets one site, for its first point. Other zones in it get theirs after all those.
void SiteFinder::find_grid(std::span<const double> x, std::span<const double> y,
                           Sites& sites) const {
  const auto across = stripes_of(cell_indexes(x));
  const auto down = stripes_of(cell_indexes(y));
  const std::size_t count = across.size() * down.size();
  const int tiles = rules_.cell_tiles();
  sites.cells.resize(count);
  for (auto cell = sites.cells.begin(); const Stripe& row : down) {
    for (const Stripe& column : across) *cell++ = {column.index, row.index, tiles};
  }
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
  const auto column_of = [&](std::size_t site) -> auto& { return across[site % across.size()]; };
  const auto row_of = [&](std::size_t site) -> auto& { return down[site / across.size()]; };
  describe(
      sites,
      [&](std::size_t site) {
        return Position{x[column_of(site).first], y[row_of(site).first]};
      },
      [&](std::size_t site, const Surroundings& around) {
        if (sites.site_of_point.empty()) return;
        for_each_point(column_of(site), row_of(site),
                       [&, cell = sites.cells[site], others = sites.size()](Position position) {
                         return site_beside(rules_, sites, site, others,
                                            around.zone_at(rules_, cell, position));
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
      sites.microclimates[count] = sites.microclimates[i];
      site = count++;
    }
    merged[i] = site;
  }
  sites.cells.resize(count);
  sites.zones.resize(count);
  sites.microclimates.resize(count);
  sites.mixes.resize(count);
  for (std::uint32_t& site : sites.site_of_point) site = merged[site];
  if (sites.site_of_point.empty()) sites.site_of_point = std::move(merged);
}

}  // namespace almanac::sky
