// Keeps a player's copy of a world's own map up to date: all of it coarsely, and the painted zones
// around the player tile by tile. A flat world of shapes costs no call.
#pragma once

#include <array>

#include "client/core/world_facts.hpp"

namespace almanac::client {

class MapFeed {
 public:
  MapFeed(Calls& calls, WatchedWorld& watched, const WorldFacts& facts)
      : calls_(calls), watched_(watched), facts_(facts) {}

  // Asks for what a player at that position lacks.
  void poll(sky::Position position);

 private:
  struct Request {
    bool is_open = false;
    Steady::time_point not_before;
  };

  // An unset `grid` means that the world needs no such map.
  void keep(std::shared_ptr<const KnownMap>& held, const std::optional<sky::RadarGrid>& grid,
            Request& request);

  Calls& calls_;
  WatchedWorld& watched_;
  const WorldFacts& facts_;
  Request whole_;
  Request nearby_;
};

}  // namespace almanac::client
