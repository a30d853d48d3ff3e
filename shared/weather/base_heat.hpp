// The heat that a zone has whatever its weather. Temperature matching reads it, so it is computed
// in integers and is part of the stored roll (docs/roll.md).
#pragma once

#include "shared/weather/compiled_sky.hpp"

namespace almanac::sky {

struct BaseHeat {
  Micro season;
  Micro bias;
  Micro swing;
  Micro jitter;

  Micro sum() const { return season + bias + swing + jitter; }
};

// `season` is the zone's at `time`.
BaseHeat base_heat(const Zone& zone, const ZoneSeason& season, GameTime time);
inline BaseHeat base_heat(const Zone& zone, GameTime time) {
  return base_heat(zone, zone.season_at(time), time);
}

// The heat just before a season boundary minus the heat just after it.
Micro heat_jump(const Zone& zone, GameTime boundary);

constexpr Micro to_celsius(Micro heat, const WeatherRules& weather) {
  return weather.temp_at_zero_c + heat * weather.degrees_per_heat;
}

// cos(2 pi minute / 1440), from a table.
Micro day_cosine(std::int64_t minute);

}  // namespace almanac::sky
