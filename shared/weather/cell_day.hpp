// One cell's natural weather and base heat for one day, under fronts.
#pragma once

#include <vector>

#include "shared/weather/base_heat.hpp"
#include "shared/weather/matching.hpp"

namespace almanac::sky {

// The temperature that decides between rain and snow in a quarter of an hour. It is as cold as the
// picked kind or snow would make it, so that rain is never shown beside a frost.
Micro matching_celsius(const Zone& zone, const CellHeat& heat, KindNumber picked,
                       std::int64_t quarter);

// Immutable. It points into the zone's rules, which must outlive it.
class CellDay {
 public:
  struct Run {
    GameTime end;
    MatchedWeather weather;
  };

  CellDay(const Zone& zone, Cell cell, std::int64_t day)
      : CellDay(zone, cell, day, Fronts::Reader(*zone.fronts)) {}

  const CellHeat& heat() const { return heat_; }

  // The time lies within the day.
  const Run& run_at(GameTime time) const {
    return *std::ranges::find_if(runs_, [&](const Run& run) { return run.end > time; });
  }

 private:
  CellDay(const Zone& zone, Cell cell, std::int64_t day, Fronts::Reader fields);

  CellHeat heat_;
  std::vector<Run> runs_;
};

}  // namespace almanac::sky
