// Tracks what one player can see, and what their client has been sent. Owned by the world's thread.
#pragma once

#include <vector>

#include "server/sim/game/state/game.hpp"

namespace almanac::play {

class VisibilityTracker {
 public:
  // The tiles in sight that are new to the client, or have changed since they were sent.
  std::vector<SeenTile> new_tiles(game::Game& game, const game::Player& viewer, int sight);

  // The lightning that is about to fall in sight.
  std::vector<sky::Strike> due_strikes(const game::Game& game, TilePos centre, int sight);

  // Fills in the settlement that the player stands in, and the nearest free glade.
  void fill_location(game::Game& game, const game::Player& player, Self& self);

  // All the settlers in sight, or nullopt if the client's list is up to date.
  std::optional<std::vector<SeenSettler>> new_settlers(game::Game& game, TilePos centre, int sight);

 private:
  // The side of `sent_`, a wrap-around grid of the tiles last sent. It is wider than any view.
  static constexpr std::size_t kSide = 64;

  struct Look {
    TilePos centre;
    int sight = -1;
    std::pair<std::size_t, std::int64_t>
        claims;                        // the versions of the settlements and the memberships
    std::vector<std::uint64_t> plots;  // the version of each in sight

    // The first and the last column in sight in this row. The first is greater if there is none.
    std::pair<int, int> span_in(int row) const;
  };

  void look_at_plot(game::Game& game, const game::Player& viewer, terrain::PlotId id, Look& look,
                    std::vector<SeenTile>& tiles);

  std::vector<SeenTile> sent_ = std::vector<SeenTile>(kSide * kSide, {{-1, -1}, {}});
  Look last_;

  std::vector<sky::Strike> strikes_;  // in and around one plot
  std::tuple<terrain::PlotId, world::SkyVersion> strikes_for_{{-1, -1}, {}};

  std::optional<TilePos> free_glade_;
  std::tuple<terrain::PlotId, std::size_t> bearings_for_{{-1, -1}, 0};

  std::vector<SeenSettler> settlers_sent_;
  std::vector<std::int64_t> settlers_for_;  // cache key: centre, sight, settlement versions
};

}  // namespace almanac::play
