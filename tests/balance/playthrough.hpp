// Bots in a world of the preset homestead, through the server's own sessions and rules. Real time
// is stepped by hand, and nothing is saved. A walk takes its time, but is not sent step by step.
#pragma once

#include <chrono>

#include "tests/balance/bot.hpp"

namespace almanac::test {

struct Playthrough {
  sky::Table<sky::Season, int> harvest;  // of the first year, on the settlement's land
  int winter_food = 0;                   // in stock when the first winter came
  int winter_need = 0;
  int departures = 0;
  int late_losses = 0;  // settlers and buildings, in autumn and winter
  int settlers = 0;
  int trials_weathered = 0;
  int buildings = 0;
  int warnings_acted_on = 0;
  int unwarned_losses = 0;
  bool saw_front = false;  // rain or snow, on the radar around the player or overhead
  int great_work_percent = 0;
  int seasons = 0;               // that have begun, which stops when the great work is finished
  int seasons_with_a_use = 0;    // in which food went to the trader or to the great work
  int idle_surplus_seasons = 0;  // in which none did, though the stock had plenty to spare
};

struct Setup {
  std::vector<Style> players;  // the first founds the settlement, and invites the rest
  int years = 1;
  std::optional<std::chrono::minutes> real_time;  // in place of that
  std::string biome;                              // empty to start where the preset does
};

// The preset, or the world file that ALMANAC_BALANCE_FILE names.
config::Settings balance_rules();

// It prints the chronicle if ALMANAC_BALANCE_STORY is set.
Playthrough play_through(const Setup& setup, std::uint64_t seed);

}  // namespace almanac::test
