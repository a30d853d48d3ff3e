// Simulates an unattended settlement for years in a built-in biome, and reports how it fared.
#pragma once

#include "tests/support/test_settlement.hpp"

namespace almanac::test {

struct BalanceResult {
  bool sheltered_before_winter = false;  // a bed for everyone
  int anchors_in_second_year = 0;
  sky::Table<sky::Season, double> morale;    // means, from the second year on
  sky::Table<sky::Season, double> hungry;    // the share of settlers
  sky::Table<sky::Season, double> stressed;  // or breaking
  int population = 0;
  int days_stream_frozen = 0;  // in the second year
  int latest_thaw = 0;         // the last day of any spring on which the stream was frozen, from 1
  std::string faults;          // deadlock, flood or growth without bound; empty if none
};

// A steered one plants gardens, and holds a revel whenever there is new music and food for one.
BalanceResult simulate(const std::string& biome, std::uint64_t seed, int years, bool is_steered);

}  // namespace almanac::test
