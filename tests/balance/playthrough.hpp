// Bots in a world of the preset homestead, through the server's own sessions and rules. Real time
// is stepped by hand, and nothing is saved.
#pragma once

#include "tests/balance/bot.hpp"

namespace almanac::test {

struct Playthrough {
  sky::Table<sky::Season, int> harvest;  // the food that the founder took from their own crops
  int departures = 0;
  int fewest_settlers = 0;
  int settlers = 0;

  int trials = 0;
  int trials_weathered = 0;
  int buildings = 0;
  int warnings_acted_on = 0;
  int losses = 0;
  int unwarned_losses = 0;
  bool saw_front = false;  // rain or snow, on the radar around the player or overhead
};

struct Setup {
  std::vector<Style> players;  // the first founds the settlement, and invites the rest
  std::string biome;           // empty to start where the preset does
  std::optional<std::chrono::minutes> real_time;  // unset to play to the end of the first winter
};

// The preset, or the world file that ALMANAC_BALANCE_FILE names.
config::Settings balance_rules();

Playthrough play_through(const Setup& setup, std::uint64_t seed);

}  // namespace almanac::test
