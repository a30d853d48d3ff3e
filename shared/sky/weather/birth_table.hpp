// When the cyclones of one table of [[cyclones]] are born. The expected number of births is counted
// from year 0, and the cyclone numbered n is born while that count runs from n to n + 1. So seasons
// differ, the long run is exact, and any date costs the same. This is part of a stored format
// (docs/roll.md).
#pragma once

#include "shared/sky/kinds/sky_config.hpp"

namespace almanac::sky {

class BirthTable {
 public:
  // `per_season` is by the seasons of that latitude.
  BirthTable(Calendar calendar, const BySeason<Micro>& per_season, double latitude_deg);

  bool empty() const { return before_.back() == Micro(); }

  // The number of the cyclone whose turn it is at a moment.
  std::int64_t number_at(GameTime time) const;

  // The moment at which the count has run `share` of the way through that cyclone's turn.
  GameTime time_of(std::int64_t number, Micro share) const;

 private:
  Calendar calendar_;
  std::vector<Micro> before_;  // the count within a year as each season starts, and at its end
};

}  // namespace almanac::sky
