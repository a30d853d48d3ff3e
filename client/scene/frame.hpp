// Everything that one frame of the scene is drawn from.
#pragma once

#include "client/core/surroundings.hpp"
#include "client/scene/air.hpp"
#include "client/scene/daylight.hpp"

namespace almanac::scene {

using Tiles = Grid<std::optional<terrain::Tile>>;  // unset where the player has never looked

struct Frame {
  const client::Surroundings& around;
  const sky::Sky& sky;
  const Camera& camera;
  const Tiles& tiles;
  const Grid<Air>& air;
  const Daylight& day;
  double clock = 0;    // real seconds, which animations run on
  double seconds = 0;  // since the last frame

  // The weather at the player's position.
  Air air_here() const { return air.between(camera.centre); }
};

}  // namespace almanac::scene
