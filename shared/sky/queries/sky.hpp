// Everything about one place's sky at one moment. proto/almanac/v1/sky.proto describes each field.
#pragma once

#include <string>

#include "shared/sky/queries/air.hpp"
#include "shared/sky/queries/colours.hpp"
#include "shared/sky/queries/eased.hpp"
#include "shared/sky/queries/wind.hpp"
#include "shared/sky/time/moon.hpp"
#include "shared/sky/time/sun.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::sky {

// Multipliers on an unsheltered player's needs.
struct Exposure {
  double thirst_mult = 1;
  double hunger_mult = 1;
  double stamina_regen_mult = 1;

  bool operator==(const Exposure&) const = default;
};

struct Sky {
  Date date;
  std::string zone_id;
  std::string zone_name;  // empty if the zone has none
  std::string biome_id;
  double latitude_deg = 0;
  double altitude_m = 0;
  SeasonIndex local_season_index{};

  Weather weather;
  Wind wind;
  double wetness = 0;

  double heat = 0;
  double temperature_c = 0;
  double feels_like_c = 0;
  Band band = Band::kMild;
  bool freezing = false;
  bool thawing = false;

  MoonPhase moon_phase = MoonPhase::kNew;  // of the first moon; new if there is none
  Sun sun;
  Colour sun_colour;
  DayPhase day_phase = DayPhase::kDay;
  PartOfDay part_of_day = PartOfDay::kDay;
  double light = 0;
  double weather_light = 0;

  double visibility_m = 0;
  double movement_mult = 0;
  double audio_masking = 0;
  double particles = 0;
  double growth_mult = 0;
  Exposure exposure;

  double precip_mm_per_hour = 0;
  double snow_depth_cm = 0;
  double cloud_cover = 0;
  Eased eased;
  std::optional<NextWeather> next;  // the one figure that later changes to the timeline can alter
  std::optional<Rect> cell;         // unset if the whole zone has this sky
  Air air;
  SkyColours colours;

  // The ambient light under the eased weather.
  Trend eased_light() const;

  const Calendar& calendar() const { return date.calendar; }
  const SeasonRules& local_season() const { return date.calendar[local_season_index]; }

  bool operator==(const Sky&) const = default;
};

struct Temperature;

Exposure exposure_of(const Temperature& temperature, const WeatherRules& weather);

// The next weather and the lying snow cost the most, so a caller may do without them.
enum class Parts : std::uint8_t { kAll, kNoNextOrSnow };

// `zone` is from the rules in force at `time`.
Sky sky_at(const Timeline& timeline, const Zone& zone, GameTime time, Parts parts = Parts::kAll);

// In millimetres an hour.
Micro precip_at(const Zone& zone, const Weather& weather, GameTime time);

// The steps of sky_at() that sampling shares. set_weather() sets what follows from the present
// weather alone, and set_heat() what follows from the heat and the sky's wind. set_moving_air()
// sets what a cyclone alters besides the wind.
void set_weather(Sky& sky, const Zone& zone, const Weather& weather, GameTime time);
void set_heat(Sky& sky, Micro heat, Micro celsius, const WeatherRules& rules);
void set_moving_air(Sky& sky, const AirMass& mass, double pressure_hpa);

// Sets what follows from the time alone: date, season, moon, sun, light, colours and the eased
// figures. A client calls this to run a frame forward.
void set_time(Sky& sky, const Calendar& calendar, GameTime time);

// It changes when the wind of a cyclone has changed enough to tell a watcher, and is otherwise 0.
long storm_wind_mark(const Sky& sky);

double feels_like_c(double temperature_c, double wind_mps);

}  // namespace almanac::sky
