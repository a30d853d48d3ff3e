// Between the project's own types, which may change, and the kit's, which may only grow.
#pragma once

#include "almanac/sky.hpp"
#include "shared/sky/forecast.hpp"
#include "shared/sky/sky.hpp"

namespace almanac::kit {

static_assert(static_cast<int>(State::kDrought) == static_cast<int>(sky::State::kDrought) &&
              static_cast<int>(MoonPhase::kWaningCrescent) ==
                  static_cast<int>(sky::MoonPhase::kWaningCrescent));

template <class Value>
Value take(Result<Value> result) {
  if (!result) throw Error(std::string(name(result.error().reason)), result.error().message);
  return std::move(*result);
}

inline GameTime outer(almanac::GameTime time) { return GameTime(time.time_since_epoch()); }
inline almanac::GameTime inner(GameTime time) { return almanac::GameTime(time.time_since_epoch()); }

inline sky::Place inner(const Place& place) {
  if (const auto* position = std::get_if<Position>(&place))
    return sky::Position{position->x, position->y};
  return std::get<std::string>(place);
}

inline Date outer(const sky::Date& date) {
  return {outer(date.time),   date.day,  date.year,  static_cast<Season>(date.season),
          date.day_of_season, date.hour, date.minute};
}

inline Spell outer(Interval span, const sky::Weather& weather) {
  return {outer(span.start), outer(span.end), static_cast<State>(weather.state()),
          weather.intensity.value(), weather.forced_by.has_value()};
}

inline Sky outer(const sky::Sky& own) {
  return {.date = outer(own.date),
          .zone_id = own.zone_id,
          .biome_id = own.biome_id,
          .local_season = static_cast<Season>(own.local_season),
          .state = static_cast<State>(own.weather.state()),
          .intensity = own.weather.intensity.value(),
          .heavy = own.weather.look != usual_look(own.weather.state()),
          .forced = own.weather.forced_by.has_value(),
          .wind_mps = own.wind.speed_mps,
          .wind_from_deg = own.wind.from_deg,
          .wetness = own.wetness,
          .temperature_c = own.temperature_c,
          .feels_like_c = own.feels_like_c,
          .band = static_cast<Band>(own.band),
          .sun_elevation_deg = own.sun.elevation_deg,
          .sun_azimuth_deg = own.sun.azimuth_deg,
          .moon_phase = static_cast<MoonPhase>(own.moon_phase),
          .light = own.light,
          .weather_light = own.weather_light,
          .visibility_m = own.visibility_m,
          .movement_mult = own.movement_mult,
          .audio_masking = own.audio_masking,
          .particles = own.particles,
          .growth_mult = own.growth_mult,
          .thirst_mult = own.exposure.thirst_mult,
          .hunger_mult = own.exposure.hunger_mult,
          .stamina_regen_mult = own.exposure.stamina_regen_mult};
}

}  // namespace almanac::kit
