// Statistics of many years of one zone's natural weather, by its local seasons.
#pragma once

#include "shared/survey/figures.hpp"
#include "shared/weather/timeline.hpp"

namespace almanac::climate {

struct StateSurvey {
  double share = 0;  // of the time
  Mean spell_hours;  // cut at the season's ends
  double longest_hours = 0;
};

struct DaySurvey {
  Mean low_c;
  Mean high_c;
  double lowest_c = 1e9;
  double highest_c = -1e9;
};

struct SeasonSurvey {
  Figures figures;
  sky::Table<sky::State, StateSurvey> states;
  sky::Table<sky::Band, double> bands;  // shares of the time
  std::vector<DaySurvey> days;
  Mean longest_wet_hours;  // each year's longest stretch with no dry moment
  double steepest_c = 0;   // the largest temperature change in one minute

  double lowest_c() const;
  double highest_c() const;
};

using Survey = sky::Table<sky::Season, SeasonSurvey>;

constexpr bool is_wet(sky::State state) { return traits_of(state).precipitates; }

// Simulates from year 0, sampling the temperature every hour. That is most of the work, so it may
// be limited to the first `temperature_years`.
Survey survey(const sky::Timeline& timeline, const sky::Zone& zone, int years,
              std::optional<int> temperature_years = {});

// Zones of one biome in one hemisphere differ only by chance, so one survey serves them all.
// This groups the zones so, in the order of each group's first.
std::vector<std::vector<sky::Zone>> zones_by_climate(const sky::CompiledSky& rules);

}  // namespace almanac::climate
