// The heat that a place has whatever its weather. Temperature matching reads it, so it is computed
// in integers and is part of both stored formats (docs/roll.md).
#pragma once

#include <array>

#include "shared/sky/weather/surroundings.hpp"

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

// What the heat of all places has in common at a moment.
struct HeatPhase {
  HeatPhase(const SeasonSpan& in_force, GameTime time);

  // The two sides of the boundary at which a season starts.
  static std::array<HeatPhase, 2> around_start_of(const SeasonSpan& season, const Calendar& calendar);

  SeasonIndex season;
  Micro progress;  // through it
  Micro swing;
  GameDuration since_knot;
};

// Under fronts.
BaseHeat mixed_heat(const CompiledSky& rules, const ClimateMix& mix, const HeatPhase& phase,
                    Jitter jitter);

// As zone_heat_jump(), for the phases around a boundary and the jitter that follows it.
Micro mixed_heat_jump(const CompiledSky& rules, const ClimateMix& mix,
                      const std::array<HeatPhase, 2>& phases, Jitter jitter);

constexpr Micro to_celsius(Micro heat, const WeatherRules& weather) {
  return weather.temp_at_zero_c + heat * weather.degrees_per_heat;
}

}  // namespace almanac::sky
