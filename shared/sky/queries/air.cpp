#include "shared/sky/queries/air.hpp"

#include "shared/sky/math/elementary.hpp"
#include "shared/sky/queries/eased.hpp"
#include "shared/sky/timeline/natural_weather.hpp"
#include "shared/sky/timeline/temperature.hpp"

namespace almanac::sky {
namespace {

constexpr GameDuration kPressureLead = 6 * kHour;
constexpr double kFairPressureHpa = 1024;
constexpr double kShareAhead = 0.85;  // the rest follows the weather that shows, forced or not

// The Magnus formula's constants over water, as the WMO gives them.
constexpr double kMagnusA = 17.62;
constexpr double kMagnusB = 243.12;
constexpr double kCloudBaseMPerDegree = 125;

// With the same water in it, air that is a degree warmer is about so much drier.
constexpr double kDryingPerDegree = 0.055;

// How far weather lowers the pressure: from 0 in a drought to 30 in the worst storm.
double depth_hpa(const Weather& weather) {
  const double cloud = 10 * cloud_cover_of(weather.kind, weather.intensity);
  const double fall = weather.traits().precipitates ? 6 + 8 * weather.intensity.value() : 0;
  return cloud + fall + (weather.state() == State::kStorm ? 6 : 0);
}

double humidity_in(const Weather& weather, double dry) {
  if (weather.state() == State::kFog) return 0.99;
  if (weather.traits().precipitates) return 0.92 + 0.07 * weather.intensity.value();
  if (weather.state() == State::kDrought) return 0.6 * dry;
  const bool is_cloudy = weather.state() == State::kCloudy;
  return dry + (is_cloudy ? 0.15 : -0.1) * std::min(dry, 1 - dry);
}

// A figure of the rules, which fades from what the revision before would have given.
template <class Figure>
double across_reload(const Timeline& timeline, const Zone& zone, GameTime time, Figure figure) {
  const std::size_t index = timeline.revision_index(time);
  const GameTime start = timeline.revisions[index].start;
  const double now = figure(zone);
  if (!is_fading(start, time, *zone.weather)) return now;
  const auto before =
      timeline.revisions[index - 1].compiled_sky->find(timeline.place_of(zone, time));
  return before ? now + faded(Micro(figure(*before) - now), time - start, *zone.weather).value()
                : now;
}

double dry_humidity(const Zone& zone, GameTime time) {
  const WeatherRules& rules = *zone.weather;
  const double swing = swing_at(time).value() * rules.degrees_per_heat.value();
  const auto under = [&](const SeasonClimate& climate) {
    const double drying =
        std::clamp(kDryingPerDegree * climate.diurnal_amplitude.value() * swing, -0.8, 0.8);
    return std::min(climate.humidity.value() * (1 - drying), 0.98);
  };
  const ZoneSeason season = zone.season_at(time);
  const double now = under(*season.climate);
  const GameTime start = season.span.start;
  if (!is_fading(start, time, rules)) return now;
  const double before = under(*zone.season_at(start - kInstant).climate);
  return now + faded(Micro(before - now), time - start, rules).value();
}

}  // namespace

AirMass air_mass_of(const Timeline& timeline, const Zone& zone, const RecentWeather& recent) {
  const GameTime time = recent.time();
  const GameDuration window = blend_time(*zone.weather);
  const double dry = across_reload(timeline, zone, time,
                                   [&](const Zone& under) { return dry_humidity(under, time); });
  const Micro humidity =
      recent.mean(window, [&](const Weather& weather) { return Micro(humidity_in(weather, dry)); });
  const Micro depth =
      recent.mean(window, [](const Weather& weather) { return Micro(depth_hpa(weather)); });
  return {humidity.value(), 1.3 + depth.value() / 100, (1 - kShareAhead) * depth.value()};
}

GameDuration pressure_lead(const WeatherRules& rules) {
  return std::min(kPressureLead, rules.forecast_horizon_hours * kHour);
}

// Where the horizon is too near, the rest of the six hours lies behind.
ComingWeather::ComingWeather(const WeatherRules& rules, GameTime time) {
  const GameTime end = time + pressure_lead(rules);
  span_ = {std::max(kFirstMoment, end - kPressureLead), std::max(end, kFirstMoment + kInstant)};
}

void ComingWeather::add(const Spell& piece) {
  const Interval part{std::max(piece.span.start, span_.start), std::min(piece.span.end, span_.end)};
  if (!part.empty()) sum_ += Micro(depth_hpa(piece.weather)).millionths() * part.length().count();
}

double ComingWeather::pressure_hpa() const {
  return kFairPressureHpa -
         kShareAhead * Micro::from_millionths(sum_ / span_.length().count()).value();
}

double pressure_ahead_hpa(const Timeline& timeline, const Zone& zone, GameTime time,
                          const std::optional<ComingWeather>& known) {
  return across_reload(timeline, zone, time, [&](const Zone& under) {
    if (known && &under == &zone) return known->pressure_hpa();
    ComingWeather coming(*under.weather, time);
    NaturalWeather natural(under, timeline.cache.get());
    for (GameTime from = coming.span().start; from < coming.span().end;) {
      const Spell piece = natural.from(from);
      coming.add(piece);
      from = piece.span.end;
    }
    return coming.pressure_hpa();
  });
}

void set_dew_point(Air& air, double temperature_c) {
  const double celsius = std::clamp(temperature_c, -150.0, 300.0);
  const double gamma = logarithm(air.humidity) + kMagnusA * celsius / (kMagnusB + celsius);
  const Micro spread(std::max(0.0, celsius - kMagnusB * gamma / (kMagnusA - gamma)));
  air.dew_point_c = (Micro(temperature_c) - spread).value();
  air.cloud_base_m = (spread * Micro(kCloudBaseMPerDegree)).value();
}

}  // namespace almanac::sky
