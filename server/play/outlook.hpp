// What one player can see, and what of it their client has been sent. Owned by the world's thread.
#pragma once

#include <vector>

#include "server/world/world.hpp"

namespace almanac::play {

class Outlook {
 public:
  Outlook() : sent_(kSide * kSide, {{-1, -1}, {}}) {}

  // The tiles in sight that the client does not have as they are now.
  std::vector<SeenTile> new_tiles(world::World& world, const world::Player& viewer, int sight);

  // The lightning that is about to fall in sight.
  std::vector<sky::Strike> due_strikes(const world::World& world, TilePos centre, int sight);

  // Sets whose land the player is on, and their bearings.
  void orient(world::World& world, const world::Player& player, Self& self);

  // All the settlers in sight, unless the client has them as they are now.
  std::optional<std::vector<SeenSettler>> new_settlers(world::World& world, TilePos centre,
                                                       int sight);

 private:
  // The tiles last sent are kept in a square that wraps around, and is wider than anyone can see.
  static constexpr std::size_t kSide = 64;

  std::vector<SeenTile> sent_;
  std::vector<std::uint64_t>
      looked_at_;  // the centre, the sight, the count of settlements, the plots' versions

  std::vector<sky::Strike> strikes_;  // in and around one plot
  std::tuple<terrain::PlotId, world::Turn> strikes_for_{{-1, -1}, {}};

  std::optional<TilePos> free_glade_;
  std::tuple<terrain::PlotId, std::size_t> bearings_for_{{-1, -1}, 0};

  std::vector<SeenSettler> settlers_sent_;
  std::vector<std::int64_t> settlers_for_;  // the centre, the sight, the settlements' versions
};

}  // namespace almanac::play
