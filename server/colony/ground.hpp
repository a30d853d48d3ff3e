// A settlement's plot as its settlers know it. Everything here follows from the generated tiles and
// the plot's record, so it is the same after a restart. Positions that are passed in are on the
// plot.
#pragma once

#include <span>

#include "server/colony/colony.hpp"
#include "server/colony/paths.hpp"
#include "server/land/growth.hpp"

namespace almanac::colony {

class Ground {
 public:
  // The record is a settled one, and outlives this.
  Ground(const land::Generated& made, land::PlotRecord& record, const config::WaterSettings& rules);

  land::PlotRecord& record() const { return record_; }
  const land::Basin& basin() const { return basin_; }
  TilePos middle() const { return middle_of(record_.id); }
  bool contains(TilePos position) const {
    return position.x >= 0 && position.y >= 0 && plot_of(position) == record_.id;
  }

  // Settlers pay no heed to campfires, or to how far a plant has grown.
  const terrain::Tile& operator[](TilePos position) const { return tiles_[slot(position)]; }
  const terrain::Tile& operator[](int index) const {
    return tiles_[static_cast<std::size_t>(index)];
  }
  bool is_sheltered(TilePos position) const { return sheltered_[slot(position)]; }
  bool is_by_water(TilePos position) const {
    bool is_near = false;
    terrain::for_each_neighbour(index_of(position),
                                [&](int index) { is_near |= is_drinkable((*this)[index]); });
    return is_near;
  }

  // On foot from the middle.
  bool can_reach(TilePos position) const {
    return contains(position) && reachable_[slot(position)];
  }
  std::vector<int> path(TilePos from, TilePos goal) const {
    return find_path(tiles_, index_of(from), index_of(goal));
  }

  // These list only what can be reached.
  std::span<const TilePos> sources() const { return sources_; }
  std::span<const TilePos> finished(terrain::Building kind) const { return finished_[kind]; }
  std::span<const TilePos> unfinished() const { return unfinished_; }
  std::span<const TilePos> shelters() const { return shelters_; }
  std::span<const TilePos> muses() const { return muses_; }  // a few places that inspire

  // The nearest to the middle that suits and can be reached.
  std::optional<TilePos> nearest(const std::function<bool(TilePos)>& suits) const;

  land::Thing thing(TilePos position) const;

  // No dawn has passed since the record was last caught up.
  void put(TilePos position, const land::Thing& thing);

  // After the record has been changed from outside.
  void read_things();
  void read_water(const config::WaterSettings& rules);

 private:
  static std::size_t slot(TilePos position) { return static_cast<std::size_t>(index_of(position)); }

  bool show(int index, const land::Thing& thing);
  void list_places();
  void list_muses();

  land::PlotRecord& record_;
  const land::Basin basin_;
  land::Tiles tiles_;
  land::TileSet reachable_;
  land::TileSet sheltered_;
  land::TileSet walkable_;

  std::vector<TilePos> sources_;
  sky::Table<terrain::Building, std::vector<TilePos>> finished_;
  std::vector<TilePos> unfinished_;
  std::vector<TilePos> shelters_;
  std::vector<TilePos> muses_;
};

}  // namespace almanac::colony
