// The heat that a place has whatever its weather. Temperature matching reads it, so it is computed
// in integers and is part of both stored formats (docs/roll.md).
#pragma once

#include <array>
#include <vector>

#include "shared/sky/weather/compiled_sky.hpp"

namespace almanac::sky {

struct BaseHeat {
  Micro season;
  Micro bias;
  Micro swing;
  Micro jitter;

  Micro sum() const { return season + bias + swing + jitter; }
};

// Without fronts. `season` is the zone's at `time`.
BaseHeat zone_heat(const Zone& zone, const ZoneSeason& season, GameTime time);

// The heat just before a season boundary minus the heat just after it.
Micro zone_heat_jump(const Zone& zone, GameTime boundary);

// An upper bound on how fast a climate's base heat changes during a season, if its jitter is drawn
// so many times a day.
double max_heat_change_per_day(const SeasonClimate& climate, Interval season, double jitters_a_day);

// Under fronts, one cell's heat on one day. It is the mean of the climates around the cell, so that
// temperatures meet across a border. It points into the rules, which must outlive it.
class CellHeat {
 public:
  struct Share {
    const BySeason<SeasonClimate>* climates = nullptr;
    bool is_southern = false;
    int points = 0;  // of those that are sampled around the cell
  };

  // For `span`, which lies within one day.
  CellHeat(const CompiledSky& rules, Fronts::Reader& fields, Cell cell, Interval span);

  // The time lies within the span.
  BaseHeat at(GameTime time) const;

  // As zone_heat_jump(), for a day that opens a season.
  Micro jump() const;
  GameTime season_start() const { return season_.span.start; }

  // Calls visit() with each climate that has a share.
  template <class Visit>
  void for_each_climate(Visit visit) const {
    for (const Share& share : shares_) visit(climate_of(share, season_.index));
  }

 private:
  const SeasonClimate& climate_of(const Share& share, SeasonIndex season) const {
    return (*share.climates)[calendar_->local_season(season, share.is_southern ? -1 : 1)];
  }
  BaseHeat mean(SeasonIndex season, Micro progress, GameTime time) const;

  const Calendar* calendar_;
  SeasonSpan season_;
  std::vector<Share> shares_;
  std::array<Micro, kDay / kJitterSpacing + 1> jitter_;
};

constexpr Micro to_celsius(Micro heat, const WeatherRules& weather) {
  return weather.temp_at_zero_c + heat * weather.degrees_per_heat;
}

}  // namespace almanac::sky
