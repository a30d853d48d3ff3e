// The weather on each tile where weather moves. It comes from the radar around the player, carried
// along with the fronts between its frames, so a wall of rain reaches a place when the forecast
// says.
#pragma once

#include "client/scene/air.hpp"

namespace almanac::scene {

class MovingAir {
 public:
  // Adds the weather to `tiles`, which holds what the land itself looks like.
  void update(const client::WatchedWorld& watched, const sky::Radar& radar, const sky::Sky& sky,
              double seconds, Grid<Air>& tiles);

 private:
  std::array<Grid<Air>, 2> boxes_;  // of the frames on either side of now
  Grid<Air> shown_;
  Grid<Air> shown_before_;
};

}  // namespace almanac::scene
