// One settlement on a timeline, with no world around it.
#pragma once

#include "server/colony/living_colony.hpp"
#include "server/land/land.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {

class TestColony {
 public:
  // It is founded at the world's start, in the glade in the middle of the map.
  explicit TestColony(config::Settings rules, std::uint64_t seed = 1);

  // Always in that weather, at a steady heat, from midnight on the day given.
  static TestColony under(std::string_view state = "clear", double heat = 0, int day = 5,
                          std::string_view more = "");

  void run(int ticks);

  // Now; or now but for the season, whose first day it then is.
  colony::Life life() { return living->at(history, now); }
  colony::Life life(sky::Season season);

  colony::Colony& operator*() { return life().colony; }
  colony::Colony* operator->() { return &life().colony; }
  colony::Settler& settler(std::size_t number = 0) { return life().colony.settlers.at(number); }

  terrain::TilePos at(int east, int south) const { return {middle.x + east, middle.y + south}; }
  terrain::TilePos build(terrain::Building kind, int east, int south);
  void lay(terrain::Terrain terrain, terrain::TilePos position);
  void flood(terrain::TilePos position, int depth, int ice = 0, int snow = 0);

  // The entries of the chronicle, a line each.
  std::string story();

  const config::Settings settings;
  const sky::Timeline timeline;
  const colony::History history;
  const terrain::TilePos middle;
  GameTime now;
  land::Land land;
  std::optional<colony::LivingColony> living;
};

}  // namespace almanac::test
