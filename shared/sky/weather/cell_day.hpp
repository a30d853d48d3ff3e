// One cell's natural weather and base heat for one day, under fronts.
#pragma once

#include <vector>

#include "shared/sky/weather/base_heat.hpp"
#include "shared/sky/weather/matching.hpp"

namespace almanac::sky {

// Immutable. It points into the zone's rules, which must outlive it.
class CellDay {
 public:
  CellDay(const Zone& zone, Cell cell, std::int64_t day)
      : CellDay(zone, cell, day, Fronts::Reader(*zone.fronts)) {}

  const CellHeat& heat() const { return heat_; }

  // The time lies within the day.
  const MatchedRun& run_at(GameTime time) const {
    return *std::ranges::find_if(runs_, [&](const MatchedRun& run) { return run.end > time; });
  }

 private:
  CellDay(const Zone& zone, Cell cell, std::int64_t day, Fronts::Reader fields);

  CellHeat heat_;
  std::vector<MatchedRun> runs_;
};

}  // namespace almanac::sky
