#include "shared/sky/queries/sky.hpp"

#include <algorithm>
#include <cmath>

#include "shared/sky/math/elementary.hpp"
#include "shared/sky/queries/snow.hpp"
#include "shared/sky/time/moon.hpp"
#include "shared/sky/timeline/temperature.hpp"

namespace almanac::sky {
namespace {

double rounded(double figure) { return Micro(figure).value(); }

// Rain's contribution fades linearly, from full as it falls to none after drying_hours.
double wetness_of(const WeatherRules& rules, const RecentWeather& recent) {
  double wetness = 0;
  recent.for_each(rules.drying_hours * kHour, [&](const Weather& weather, GameDuration oldest,
                                                  GameDuration youngest) {
    const double left = 1 - in_hours(oldest + youngest) / 2 / rules.drying_hours;
    wetness += weather.effect(&Effects::wetting, rules) * in_hours(oldest - youngest) * left;
  });
  return rounded(std::min(wetness, 1.0));
}

}  // namespace

Exposure exposure_of(const Temperature& temperature, const WeatherRules& weather) {
  const ExposureRules& rules = weather.exposure;
  const auto across = [](Micro beyond, double span, double least, double most) {
    return rounded(std::lerp(least, most, std::min(beyond.value() / span, 1.0)));
  };
  if (temperature.band == Band::kHot) {
    return {.thirst_mult = across(temperature.heat - weather.hot_threshold, rules.hot_span,
                                  rules.hot_thirst_mult_min, rules.hot_thirst_mult_max)};
  }
  if (temperature.band == Band::kMild) return {};
  const Micro below = weather.cold_threshold - temperature.heat;
  return {.hunger_mult = across(below, rules.cold_span, rules.cold_hunger_mult_min,
                                rules.cold_hunger_mult_max),
          .stamina_regen_mult = across(below, rules.cold_span, 1, rules.cold_stamina_regen_min)};
}

Micro precip_at(const Zone& zone, const Weather& weather, GameTime time) {
  if (!weather.traits().precipitates) return {};
  return zone.precip_mm_per_hour(weather.kind, weather.intensity, *zone.season_at(time).climate);
}

void set_weather(Sky& sky, const Zone& zone, const Weather& weather, GameTime time) {
  const WeatherRules& rules = *zone.weather;
  sky.weather = weather;
  sky.weather_light = weather.effect(&Effects::light, rules);
  sky.visibility_m = weather.effect(&Effects::visibility_m, rules);
  sky.movement_mult = weather.effect(&Effects::movement_mult, rules);
  sky.audio_masking = weather.effect(&Effects::audio_masking, rules);
  sky.particles = weather.effect(&Effects::particles, rules);
  sky.growth_mult = growth_mult_of(weather.kind, rules).value();
  sky.precip_mm_per_hour = precip_at(zone, weather, time).value();
}

void set_moving_air(Sky& sky, const AirMass& mass, double pressure_hpa) {
  sky.air.gust_mps = rounded(sky.wind.speed_mps * mass.gust_factor);
  sky.air.pressure_hpa = rounded(pressure_hpa);
}

void set_heat(Sky& sky, Micro heat, Micro celsius, const WeatherRules& rules) {
  const Temperature temperature{.heat = heat, .band = band_of(heat, rules)};
  sky.heat = heat.value();
  sky.temperature_c = celsius.value();
  sky.feels_like_c = feels_like_c(sky.temperature_c, sky.wind.speed_mps);
  sky.band = temperature.band;
  sky.freezing = rules.freezing_threshold > heat;
  sky.thawing = heat > rules.thaw_threshold;
  sky.exposure = exposure_of(temperature, rules);
}

Sky sky_at(const Timeline& timeline, const Zone& zone, GameTime time, Parts parts) {
  const WeatherRules& rules = *zone.weather;
  Outlook outlook =
      outlook_at(timeline, zone, time, std::max(blend_time(rules), rules.drying_hours * kHour),
                 parts == Parts::kAll ? kLongestOutlook : GameDuration(0));
  const RecentWeather& recent = outlook.recent;
  const auto [cloud_cover, eased] = ease(timeline, zone, outlook);
  Sky sky{.zone_id = zone.written_id(),
          .zone_name = zone.rules->name.value_or(""),
          .biome_id = zone.biome_id(),
          .latitude_deg = zone.latitude_deg,
          .altitude_m = in_metres(zone.microclimate.altitude),
          .wind = wind_of(zone, recent),
          .wetness = wetness_of(rules, recent),
          .cloud_cover = cloud_cover,
          .eased = eased,
          .next = std::move(outlook.next)};
  set_weather(sky, zone, recent.now(), time);
  const AirMass mass = air_mass_of(timeline, zone, recent);
  double pressure_hpa = pressure_ahead_hpa(timeline, zone, time, outlook.coming) - mass.drop_hpa;
  if (const Vortices vortices(timeline, time); !vortices.empty() && vortices.reach(zone.point())) {
    std::vector<double> exposures;
    vortices.add_exposures(recent, exposures);
    vortices.blow(zone.point(), exposures, sky.wind, pressure_hpa);
  }
  const Temperature temperature = temperature_at(timeline, zone, recent);
  set_heat(sky, temperature.heat, temperature.celsius, rules);
  set_moving_air(sky, mass, pressure_hpa);
  sky.air.humidity = mass.humidity;
  set_dew_point(sky.air, sky.temperature_c);
  if (parts == Parts::kAll) sky.snow_depth_cm = snow_depth_cm(timeline, zone, time).value();
  if (const auto cell = timeline.cell_of(zone, time)) sky.cell = cell->area();
  sky.date.time = time;
  set_time(sky, *zone.calendar, time);
  return sky;
}

void set_time(Sky& sky, const Calendar& calendar, GameTime time) {
  sky.eased.advance(time - sky.date.time);
  sky.date = calendar.date(time);
  const auto& moons = sky.calendar().moons();
  sky.local_season_index = sky.calendar().local_season(sky.date.season_index, sky.latitude_deg);
  sky.moon_phase = moons.empty() ? MoonPhase::kNew : moons.front().phase_at(time);
  sky.sun = sun_at(time, sky.calendar(), sky.latitude_deg);
  sky.sun_colour = sun_colour(sky.sun);
  sky.day_phase = day_phase(sky.sun);
  sky.part_of_day = part_of_day(sky.sun, time);
  sky.light = ambient_light(sky.sun, sky.weather_light);
  sky.colours = sky_colours(sky.sun, sky.eased);
}

Trend Sky::eased_light() const {
  constexpr double kStepHours = 1e-3;
  const auto [now, per_hour] = eased.weather_light;
  const double value = ambient_light(sun, now);
  const double soon = ambient_light({sun.elevation_deg + sun.elevation_deg_per_hour * kStepHours},
                                    now + per_hour * kStepHours);
  return {value, (soon - value) / kStepHours};
}

long storm_wind_mark(const Sky& sky) {
  if (!sky.weather.storm) return 0;
  return 1 + 100 * std::lround(sky.wind.speed_mps / 2) + std::lround(sky.wind.from_deg / 15);
}

// The North American wind chill index, which is defined up to 10 degrees. It fades out by 15, so
// that the figure has no step.
double feels_like_c(double temperature_c, double wind_mps) {
  if (temperature_c >= 15) return rounded(temperature_c);
  const double wind = power(wind_mps * 3.6, 0.16);
  const double index = 13.12 + 0.6215 * temperature_c + (0.3965 * temperature_c - 11.37) * wind;
  const double share = std::min((15 - temperature_c) / 5, 1.0);
  return rounded(temperature_c + share * std::min(0.0, index - temperature_c));
}

}  // namespace almanac::sky
