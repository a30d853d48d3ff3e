// All of a world's plots. A plot is generated on demand and cached. Only its changes are stored,
// and they are simulated up to the present when they are needed. Owned by the world's thread.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "server/sim/game/land/finds.hpp"
#include "server/sim/game/land/generate.hpp"
#include "server/sim/game/land/growth.hpp"

namespace almanac::land {

// The world's first rules, from which its land is generated whatever they have become. Immutable.
struct Origin {
  Origin(Seed seed, config::Settings first)
      : settings(std::move(first)), sky(seed, settings.clock.calendar, settings.sky) {}

  config::Settings settings;
  sky::CompiledSky sky;
};

struct Moment {
  const sky::Timeline& timeline;
  GameTime now;
  const config::GameSettings& settings;
  std::int64_t sky_version = 0;  // changes whenever the timeline does
};

// A plot in its current state. `reachable` also accounts for the current water depth and ice.
struct Plot : Generated {
  std::uint64_t version = 0;  // new whenever a tile changes, and never used twice

  const terrain::Tile& operator[](terrain::TilePos tile) const {
    return tiles[static_cast<std::size_t>(index_of(tile))];
  }
};

// Every position passed in must be on the map.
class Land {
 public:
  Land(std::shared_ptr<const Origin> origin, const std::vector<PlotRecord>& saved);

  // The reference is valid until the next forget_unused().
  const Plot& plot(terrain::PlotId id, const Moment& moment);
  terrain::Tile tile(terrain::TilePos position, const Moment& moment) {
    return plot(plot_of(position), moment)[position];
  }

  // The Thing on a tile, whether or not the tile has been changed.
  Thing thing(terrain::TilePos position, const Moment& moment);

  // Changes a tile. Returns the plot's record, which the caller must save.
  const PlotRecord& put(terrain::TilePos position, const Thing& thing, const Moment& moment);

  // The plots on which the player has crops that could die or have died, as they are now.
  std::vector<const PlotRecord*> planted_by(PlayerId player, const Moment& moment);

  // Invalidates the cached tiles. Call it after changing a settled plot's record directly.
  void touch(terrain::PlotId id);

  // Visits each changed tile in the square around `centre`, without generating any plot.
  void for_each_changed(terrain::TilePos centre, int reach, const Moment& moment,
                        const std::function<void(terrain::TilePos, const terrain::Tile&)>& visit);

  // Catches up every changed plot, then sets its time to `target`. Returns the unsettled plots'
  // records, which the caller must save.
  std::vector<PlotRecord> rewind(const Moment& moment, GameTime target);

  sky::Micro fertility(terrain::TilePos position) const {
    return ground_at(origin_->settings, origin_->sky, position).fertility;
  }

  Generated as_generated(terrain::PlotId id) const {
    return generate(origin_->settings, origin_->sky, id);
  }

  // Prepares the plot for a settlement by giving it stored water, unless it has that already. The
  // returned reference stays valid as long as the Land does.
  PlotRecord& settle(terrain::PlotId id, const Moment& moment);

  // Takes away its stored water and all that a settlement has put on it. The caller must save it.
  const PlotRecord& unsettle(terrain::PlotId id, const Moment& moment);

  // Called before a settled plot is read or changed, so that its settlement is simulated first.
  using CatchUpHook = std::function<void(terrain::PlotId, const Moment&)>;
  void set_catch_up_hook(CatchUpHook hook) { catch_up_hook_ = std::move(hook); }

  // Evicts the cached plots that have not been read since the last call.
  void forget_unused();

 private:
  struct Cached {
    Plot plot;
    std::pair<GameTime, std::int64_t> shown_at{kNever, 0};
    std::int64_t water_version = 0;  // the water_version_ that the tiles show
    Waters waters;                   // those that they show, if the plot is settled
    std::vector<Found> finds;
    std::pair<std::int64_t, std::int64_t> finds_for{-1, 0};  // the hour, and the water_version_
    bool is_used = true;
  };

  PlotRecord* caught_up(terrain::PlotId id, const Moment& moment);
  void show_finds(terrain::PlotId id, const PlotRecord* record, Cached& cached,
                  const Moment& moment);
  void show_water(terrain::PlotId id, const PlotRecord* record, Plot& plot, const Moment& moment);
  void refresh_water_version(const Moment& moment);
  Pool wild_pool(terrain::TilePos position, const terrain::Tile& tile, const Moment& moment);

  const std::shared_ptr<const Origin> origin_;
  std::map<terrain::PlotId, PlotRecord> changed_;
  std::map<PlayerId, std::set<terrain::PlotId>> planted_;  // may list plots whose crops are gone
  std::map<terrain::PlotId, Cached> cache_;
  std::uint64_t last_version_ = 0;
  CatchUpHook catch_up_hook_;

  // Water changes only with the day, the rules or a rewind.
  std::optional<std::pair<std::int64_t, RevisionId>> water_for_;
  std::int64_t water_version_ = 0;
  std::map<std::pair<sky::ZoneId, sky::PlaceDetails>, Frost> frosts_;
};

}  // namespace almanac::land
