// A settlement's plot, indexed for its settlers. Everything here is derived from the generated
// tiles and the plot's record, so it is the same after a restart. Positions passed in must be on
// the plot.
#pragma once

#include <span>

#include "server/sim/game/land/growth.hpp"
#include "server/sim/game/settlement/paths.hpp"
#include "server/sim/game/settlement/state.hpp"

namespace almanac::settlement {

class Ground {
 public:
  // `record` must belong to a settled plot, and must outlive this object.
  Ground(const land::Generated& made, land::PlotRecord& record, const config::WaterSettings& rules);

  // The same ground, over a copy of its record.
  Ground(const Ground& other, land::PlotRecord& copy) : Ground(other) { record_ = &copy; }

  land::PlotRecord& record() const { return *record_; }
  const land::Basin& basin() const { return basin_; }
  TilePos middle() const { return middle_of(record_->id); }
  bool contains(TilePos position) const {
    return position.x >= 0 && position.y >= 0 && plot_of(position) == record_->id;
  }

  // These tiles omit campfires and plant growth, which settlers ignore.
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

  // Whether a settler can walk there from the middle of the plot.
  bool can_reach(TilePos position) const {
    return contains(position) && reachable_[slot(position)];
  }
  std::vector<int> path(TilePos from, TilePos goal) const {
    return find_path(tiles_, index_of(from), index_of(goal));
  }

  // These lists hold only reachable places.
  std::span<const TilePos> sources() const { return sources_; }
  std::span<const TilePos> finished(terrain::Building kind) const { return finished_[kind]; }
  std::span<const TilePos> unfinished() const { return unfinished_; }
  std::optional<TilePos> great_work() const { return great_work_; }  // it is never among those
  std::span<const TilePos> shelters() const { return shelters_; }
  std::span<const TilePos> muses() const { return muses_; }  // a few places that inspire

  // The reachable tile nearest to the middle that satisfies `suits`.
  std::optional<TilePos> nearest(const std::function<bool(TilePos)>& suits) const;

  land::Thing thing(TilePos position) const;
  // Null if the tile is as it was generated.
  land::Thing* changed(TilePos position) const;

  // Requires that no dawn has passed since the record was last caught up.
  void put(TilePos position, const land::Thing& thing);

  // These refresh the tiles. Call them after changing the record directly.
  void read_things();
  void read_water(const config::WaterSettings& rules);

 private:
  static std::size_t slot(TilePos position) { return static_cast<std::size_t>(index_of(position)); }

  bool show(int index, const land::Thing& thing);
  void list_places();
  void list_muses();

  land::PlotRecord* record_;
  const land::Basin basin_;
  land::Tiles tiles_;
  land::TileSet reachable_;
  land::TileSet sheltered_;
  land::TileSet walkable_;

  std::vector<TilePos> sources_;
  sky::Table<terrain::Building, std::vector<TilePos>> finished_;
  std::vector<TilePos> unfinished_;
  std::optional<TilePos> great_work_;
  std::vector<TilePos> shelters_;
  std::vector<TilePos> muses_;
};

}  // namespace almanac::settlement
