// All of a world's plots. One is generated when it is looked at, and only what has been changed is
// kept; that is caught up from the timeline whenever it is needed. Owned by the world's thread.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "server/land/generate.hpp"
#include "server/land/growth.hpp"

namespace almanac::land {

struct Moment {
  const sky::Timeline& timeline;
  GameTime now;
  const config::Settings& settings;
  std::int64_t turn = 0;  // differs whenever the timeline does
};

// As it is now: `reachable` too allows for the water's depth and its ice.
struct Plot : Generated {
  std::uint64_t version = 0;  // new whenever a tile changes, and never used twice

  const terrain::Tile& operator[](terrain::TilePos tile) const {
    return tiles[static_cast<std::size_t>(index_of(tile))];
  }
};

// Every position that is passed in is on the map.
class Land {
 public:
  Land(Seed seed, config::Settings first_settings, const std::vector<PlotRecord>& saved);

  // Good until the next forget_unused().
  const Plot& plot(terrain::PlotId id, const Moment& moment);
  terrain::Tile tile(terrain::TilePos position, const Moment& moment) {
    return plot(plot_of(position), moment)[position];
  }

  // What is there, changed or not.
  Thing thing(terrain::TilePos position, const Moment& moment);

  // Gives the plot to be saved.
  const PlotRecord& put(terrain::TilePos position, const Thing& thing, const Moment& moment);

  // Says that a settled plot's record has been changed from outside.
  void touch(terrain::PlotId id);

  // Visits each changed tile in the square around a position. It generates nothing.
  void for_each_changed(terrain::TilePos centre, int reach, const Moment& moment,
                        const std::function<void(terrain::TilePos, const terrain::Tile&)>& visit);

  // Catches up every changed plot and dates it `target`. Gives the unsettled ones, to be saved.
  std::vector<PlotRecord> rewind(const Moment& moment, GameTime target);

  sky::Micro fertility(terrain::TilePos position) const {
    return ground_at(settings_, *rules_, position).fertility;
  }

  Generated as_generated(terrain::PlotId id) const { return generate(settings_, *rules_, id); }

  // Gives the plot waters of its own unless it has them, for a settlement to live on. The record
  // stays where it is for good.
  PlotRecord& settle(terrain::PlotId id, const Moment& moment);

  // Called before a settled plot is read or changed, so that its settlers get there first.
  using Tend = std::function<void(terrain::PlotId, const Moment&)>;
  void set_tender(Tend tend) { tend_ = std::move(tend); }

  // Drops the generated plots that nobody has looked at since the last call.
  void forget_unused();

 private:
  struct Cached {
    Plot plot;
    std::pair<GameTime, std::int64_t> shown_at{kNever, 0};
    std::int64_t watered_in = 0;  // a value of water_turn_
    bool is_used = true;
  };

  PlotRecord* caught_up(terrain::PlotId id, const Moment& moment);
  void show_water(terrain::PlotId id, const PlotRecord* record, Plot& plot, const Moment& moment);
  void check_water_turn(const Moment& moment);
  Pool wild_pool(terrain::TilePos position, const terrain::Tile& tile, const Moment& moment);

  const config::Settings settings_;
  const std::unique_ptr<const sky::Rulebook> rules_;
  std::map<terrain::PlotId, PlotRecord> changed_;
  std::map<terrain::PlotId, Cached> cache_;
  std::uint64_t last_version_ = 0;
  Tend tend_;

  // Water changes only with the day, the rules or a rewind.
  std::optional<std::pair<std::int64_t, RevisionId>> water_for_;
  std::int64_t water_turn_ = 0;
  std::map<sky::ZoneId, Frost> frosts_;
};

}  // namespace almanac::land
