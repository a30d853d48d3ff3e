// Where many points lie. A site is a zone, or the part of one in a cell: all of it has one sky.
#pragma once

#include <span>
#include <vector>

#include "shared/base/types/interner.hpp"
#include "shared/sky/timeline/timeline.hpp"
#include "shared/sky/weather/surroundings.hpp"

namespace almanac::sky {

struct Sites {
  // One of each for each site.
  std::vector<Cell> cells;
  std::vector<ZoneNumber> zones;
  std::vector<std::uint32_t> mixes;  // numbers in `mix_table`

  std::vector<std::uint32_t> site_of_point;  // empty if each point has the site of its own index
  Interner<ClimateMix> mix_table;            // it keeps its numbers when the points are replaced

  std::size_t size() const { return zones.size(); }
  std::size_t bytes() const;
};

// Finds sites under the rules in force at a moment. Coordinates are finite.
class SiteFinder {
 public:
  SiteFinder(const Timeline& timeline, GameTime time)
      : rules_(timeline.rules_at(time)),
        cache_(*timeline.cache),
        has_cells_(timeline.has_cells(time)) {}

  bool has_cells() const { return has_cells_; }

  // Each replaces the points of `sites`. A grid's are each x on each y, row by row, and neither
  // list decreases.
  void find_points(std::span<const double> x, std::span<const double> y, Sites& sites) const;
  void find_grid(std::span<const double> x, std::span<const double> y, Sites& sites) const;

 private:
  std::vector<std::int32_t> cell_indexes(std::span<const double> coordinates) const;
  std::uint32_t remote_mix(Sites& sites) const;

  // Calls visit(index, surroundings) for each cell that is near a zone.
  template <class Visit>
  void look_around(std::span<const Cell> cells, Visit visit) const;

  void merge_cells(Sites& sites) const;

  const CompiledSky& rules_;
  TimelineCache& cache_;
  const bool has_cells_;
};

}  // namespace almanac::sky
