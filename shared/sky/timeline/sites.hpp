// Where many points lie. A site is a zone, or the part of one in a cell, at one altitude and with
// one biome: all of it has one sky.
#pragma once

#include <span>
#include <vector>

#include "shared/base/types/interner.hpp"
#include "shared/sky/timeline/timeline.hpp"
#include "shared/sky/weather/surroundings.hpp"

namespace almanac::sky {

// Numbers the mixes that sites have.
class MixTable {
 public:
  std::uint32_t operator()(const ClimateMix& mix) { return mixes_(mix); }
  [[gnu::always_inline]] std::uint32_t operator()(ShortMix mix) {
    const std::uint32_t known = short_mixes_(mix);
    if (known == numbers_.size()) [[unlikely]]
      numbers_.push_back(mixes_(lengthen(mix)));
    return numbers_[known];
  }

  const std::vector<ClimateMix>& values() const { return mixes_.values(); }
  std::size_t bytes() const { return mixes_.bytes() + 2 * short_mixes_.bytes(); }

 private:
  Interner<ClimateMix> mixes_;
  Interner<ShortMix> short_mixes_;
  std::vector<std::uint32_t> numbers_;  // of each short mix, among all of them
};

// The coordinates and altitudes are finite. Each of the last two lists is empty, or as long as x.
struct CheckedPoints {
  std::span<const double> x;
  std::span<const double> y;
  std::span<const double> altitude_m;
  std::span<const SharedValue<std::string>* const> biomes;  // null for the zone's own
};

struct Sites {
  // One of each for each site.
  std::vector<Cell> cells;
  std::vector<ZoneNumber> zones;
  std::vector<Microclimate> microclimates;
  std::vector<std::uint32_t> mixes;  // numbers in `mix_table`

  bool is_level = true;  // whether the microclimates differ only in their climates
  bool has_altitudes = false;
  std::span<const SharedValue<std::string>* const> biomes;  // as the points gave them

  std::vector<std::uint32_t> site_of_point;  // empty if each point has the site of its own index
  MixTable mix_table;                        // it keeps its numbers when the points are replaced

  std::size_t size() const { return zones.size(); }
  std::size_t bytes() const;

  bool has_details() const { return has_altitudes || !biomes.empty(); }
  bool names_biome(std::size_t site) const { return !biomes.empty() && biomes[site] != nullptr; }
  PlaceDetails details(std::size_t site) const {
    return {has_altitudes ? std::optional(microclimates[site].altitude) : std::nullopt,
            names_biome(site) ? *biomes[site] : SharedValue<std::string>()};
  }
  Zone zone(const CompiledSky& rules, std::size_t site) const {
    return rules.zone(zones[site], cells[site].centre(), details(site));
  }
};

// Finds sites under the rules in force at a moment.
class SiteFinder {
 public:
  SiteFinder(const Timeline& timeline, GameTime time)
      : rules_(timeline.rules_at(time)),
        cache_(*timeline.cache),
        has_cells_(timeline.has_cells(time)) {}

  bool has_cells() const { return has_cells_; }

  // Each replaces the points of `sites`. A grid's are each x on each y, row by row, and neither
  // list decreases.
  void find_points(const CheckedPoints& points, Sites& sites) const;
  void find_grid(std::span<const double> x, std::span<const double> y, Sites& sites) const;

 private:
  std::vector<std::int32_t> cell_indexes(std::span<const double> coordinates) const;

  // Gives each site of `sites.cells` what it has at position_of(index). It then calls
  // on_border(index, surroundings) for each whose cell may have other zones too.
  template <class PositionOf, class OnBorder>
  void describe(Sites& sites, PositionOf position_of, OnBorder on_border) const;

  void add_details(const CheckedPoints& points, Sites& sites) const;
  void merge_cells(Sites& sites) const;

  const CompiledSky& rules_;
  TimelineCache& cache_;
  const bool has_cells_;
};

}  // namespace almanac::sky
