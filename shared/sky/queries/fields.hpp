// The numbers of a sky that can be sampled in bulk. The API, the kit and `climate sample` all take
// their names from here.
#pragma once

#include "shared/sky/queries/sky.hpp"

namespace almanac::sky {

// The C interface numbers them in this order, so a new one goes last.
enum class Field : std::uint8_t {
  kKind,
  kIntensity,
  kPrecipMmPerHour,
  kHeat,
  kTemperatureC,
  kFeelsLikeC,
  kWindMps,
  kWindFromDeg,
  kCloudCover,
  kSnowDepthCm,
  kWetness,
  kSunElevationDeg,
  kLight,
  kWeatherLight,
  kVisibilityM,
  kMovementMult,
  kAudioMasking,
  kParticles,
  kGrowthMult,
  kThirstMult,
  kHungerMult,
  kStaminaRegenMult,
  kEasedVisibilityM,
  kEasedLight,
  kEasedParticles,
  kEasedCloudCover,
  kAltitudeM,
  kPressureHpa,
  kHumidity,
  kDewPointC,
  kCloudBaseM,
  kGustMps,
};
constexpr std::string_view noun_for(Field) { return "field"; }

// The step of a sample that gives a field.
enum class Source : std::uint8_t {
  kWeather,  // set_weather()
  kWind,
  kHeat,
  kComfort,  // set_heat(), from the heat and the wind
  kAirMass,
  kDew,
  kPressure,
  kSun,
  kCloud,
  kSnow,
  kSite,
  kWholeSky,
};
constexpr std::string_view noun_for(Source) { return "source"; }
Source source_of(Field field);

// Whether a cyclone makes it differ within a cell.
bool follows_vortices(Field field);

// `kinds` are those of the rules in force at the sky's time. A kind is its place in kind_ids().
double value_of(Field field, const Sky& sky, const Kinds& kinds);

std::vector<std::string> kind_ids(const Kinds& kinds);

}  // namespace almanac::sky
