// Statistics of many years of one zone's unforced weather, by its local seasons.
#pragma once

#include "shared/climate/survey/figures.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::climate {

inline constexpr double kSnowCoverCm = 1;

struct KindSurvey {
  sky::Kind kind;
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

// The part of a figure that each event brings, by the event's id.
using ByEvent = std::map<std::string, double>;

struct SeasonSurvey {
  sky::SeasonRules season;
  Figures figures;
  std::vector<KindSurvey> kinds;        // in the order of the roll
  sky::Table<sky::Band, double> bands;  // shares of the time
  std::vector<DaySurvey> days;
  Mean longest_wet_hours;  // each year's longest stretch with no dry moment
  double precip_mm = 0;    // in the whole season
  double snow_days = 0;    // on which at least kSnowCoverCm lies at noon
  double deepest_snow_cm = 0;
  double steepest_c = 0;  // the largest temperature change in one minute
  ByEvent wet_share_by_event;
  ByEvent longest_wet_hours_by_event;

  const KindSurvey& operator[](sky::KindNumber kind) const { return kinds[kind.index()]; }
  double lowest_c() const;
  double highest_c() const;
};

using Survey = sky::BySeason<SeasonSurvey>;

inline bool is_wet(const sky::Kind& kind) { return kind.traits().precipitates; }

// Simulates the zone's point, on its ground, from the first whole season, sampling the temperature
// every hour and the snow every noon. That is most of the work, so it may be limited to the first
// `temperature_years`.
Survey survey(const sky::Timeline& timeline, sky::Zone zone, int years,
              std::optional<int> temperature_years = {});

// Zones of one biome in one hemisphere differ only by chance, unless an event singles one out or
// the map gives them different ground. This groups the zones so, in the order of each group's
// first.
enum class Ground : std::uint8_t { kCounts, kIgnored };
std::vector<std::vector<sky::Zone>> zones_by_climate(const sky::CompiledSky& rules,
                                                     Ground ground = Ground::kCounts);

}  // namespace almanac::climate
