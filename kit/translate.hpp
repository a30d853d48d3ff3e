// Converts between the project's internal types, which may change, and the kit's public types,
// which must stay backward compatible. to_public() gives the public type and to_internal() the
// internal one.
#pragma once

#include "almanac/sky.hpp"
#include "kit/eased.hpp"
#include "shared/base/types/same_members.hpp"
#include "shared/sky/queries/forecast.hpp"
#include "shared/sky/queries/radar.hpp"
#include "shared/sky/queries/sample.hpp"
#include "shared/sky/queries/sky.hpp"
#include "shared/sky/queries/storm_tracks.hpp"
#include "shared/sky/time/date_text.hpp"

namespace almanac::kit {

inline constexpr auto kStates = sky::kSameMembers<sky::State, State>;
inline constexpr auto kSeasons = sky::kSameMembers<sky::Season, Season>;
inline constexpr auto kBands = sky::kSameMembers<sky::Band, Band>;
inline constexpr auto kMoonPhases = sky::kSameMembers<sky::MoonPhase, MoonPhase>;

template <class Value>
Value value_or_throw(Result<Value> result) {
  if (!result) throw Error(std::string(name(result.error().reason)), result.error().message);
  if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

inline GameTime to_public(almanac::GameTime time) { return GameTime(time.time_since_epoch()); }
inline almanac::GameTime to_internal(GameTime time) {
  return almanac::GameTime(time.time_since_epoch());
}

inline sky::Place to_internal(const Place& place) {
  if (const auto* position = std::get_if<Position>(&place))
    return sky::Position{position->x, position->y};
  if (const auto* location = std::get_if<Location>(&place))
    return sky::Location({location->x, location->y}, location->altitude_m, location->biome_id);
  return std::get<std::string>(place);
}

inline sky::Points to_internal(const Points& points) {
  const auto all = [](auto list) { return std::span(list.data, list.size); };
  return {all(points.x), all(points.y), all(points.altitude_m), all(points.biome_ids)};
}

inline Date to_public(const sky::Date& date) {
  return {to_public(date.time),
          date.day,
          date.year,
          kSeasons[date.season().like],
          date.day_of_season,
          date.hour,
          date.minute,
          date.season().id,
          date.shown_year(),
          date.month_name(),
          date.month_day.day + 1,
          date.weekday_name(),
          format_day(date)};
}

inline Kind to_public(const sky::Kind& kind) {
  const sky::KindFacts& facts = kind.facts();
  return {facts.id, kStates[kind.state()], facts.label,
          facts.colour ? format_rgb(*facts.colour) : "", facts.values};
}

inline Spell to_public(Interval span, const sky::Weather& weather) {
  return {to_public(span.start),
          to_public(span.end),
          kStates[weather.state()],
          weather.intensity.value(),
          weather.forced_by.has_value(),
          weather.kind.id(),
          weather.event ? *weather.event : "",
          weather.storm ? *weather.storm : ""};
}

inline Storm::Fix to_public(const sky::StormFix& fix) {
  return {to_public(fix.time), {fix.position.x, fix.position.y}, fix.wind_mps};
}

inline Storm to_public(const sky::StormTrack& own, almanac::GameTime now) {
  Storm storm{own.id,  *own.name,       to_public(own.kind),    own.radius,
              own.eye, own.is_southern, own.sent_as.has_value()};
  if (const auto fix = own.at(now)) storm.now = to_public(*fix);
  for (const sky::StormFix& fix : own.fixes) storm.track.push_back(to_public(fix));
  if (own.landfall) storm.landfall = to_public(*own.landfall);
  return storm;
}

inline Colour to_public(sky::Colour colour) { return {colour.red, colour.green, colour.blue}; }

inline sky::Rect to_internal(const Area& area) { return {area.x, area.y, area.width, area.height}; }

inline Radar to_public(const sky::Radar& radar) {
  const auto [x, y, width, height] = radar.grid.area;
  const sky::RadarFrame& frame = radar.frames.front();
  Radar out{to_public(frame.time), {x, y, width, height}, radar.grid.columns, radar.grid.rows};
  for (const sky::Kind& kind : radar.legend) out.kinds.push_back(to_public(kind));
  for (std::size_t i = 0; i < frame.kinds.size(); ++i)
    out.boxes.push_back({frame.kinds[i], sky::Radar::intensity(frame, i).value()});
  return out;
}

inline Sky to_public(const sky::Sky& own) {
  std::optional<Next> next;
  if (own.next) next = {to_public(own.next->kind), to_public(own.next->start), own.next->from_deg};
  Kind kind = to_public(own.weather.kind);
  std::vector<Moon> moons;
  moons.reserve(own.calendar().moons().size());
  for (const sky::Moon& moon : own.calendar().moons())
    moons.push_back(
        {moon.id, kMoonPhases[moon.phase_at(own.date.time)], moon.lit_at(own.date.time)});
  return {.date = to_public(own.date),
          .zone_id = own.zone_id,
          .biome_id = own.biome_id,
          .local_season = kSeasons[own.local_season().like],
          .state = kStates[own.weather.state()],
          .intensity = own.weather.intensity.value(),
          .heavy = is_heavy(own.weather.look()),
          .forced = own.weather.forced_by.has_value(),
          .wind_mps = own.wind.speed_mps,
          .wind_from_deg = own.wind.from_deg,
          .wetness = own.wetness,
          .temperature_c = own.temperature_c,
          .feels_like_c = own.feels_like_c,
          .band = kBands[own.band],
          .sun_elevation_deg = own.sun.elevation_deg,
          .sun_azimuth_deg = own.sun.azimuth_deg,
          .moon_phase = kMoonPhases[own.moon_phase],
          .light = own.light,
          .weather_light = own.weather_light,
          .visibility_m = own.visibility_m,
          .movement_mult = own.movement_mult,
          .audio_masking = own.audio_masking,
          .particles = own.particles,
          .growth_mult = own.growth_mult,
          .thirst_mult = own.exposure.thirst_mult,
          .hunger_mult = own.exposure.hunger_mult,
          .stamina_regen_mult = own.exposure.stamina_regen_mult,
          .kind_id = std::move(kind.id),
          .label = std::move(kind.label),
          .colour = std::move(kind.colour),
          .values = std::move(kind.values),
          .event_id = own.weather.event ? *own.weather.event : "",
          .local_season_id = own.local_season().id,
          .moons = std::move(moons),
          .zone_name = own.zone_name,
          .precip_mm_per_hour = own.precip_mm_per_hour,
          .snow_depth_cm = own.snow_depth_cm,
          .cloud_cover = own.cloud_cover,
          .eased = eased_figures<Eased>(own, &sky::Trend::value),
          .eased_per_hour = eased_figures<Eased>(own, &sky::Trend::per_hour),
          .next = std::move(next),
          .altitude_m = own.altitude_m,
          .pressure_hpa = own.air.pressure_hpa,
          .humidity = own.air.humidity,
          .dew_point_c = own.air.dew_point_c,
          .cloud_base_m = own.air.cloud_base_m,
          .gust_mps = own.air.gust_mps,
          .zenith_colour = to_public(own.colours.zenith),
          .horizon_colour = to_public(own.colours.horizon),
          .fog_colour = to_public(own.colours.fog),
          .storm = own.weather.storm ? *own.weather.storm : ""};
}

}  // namespace almanac::kit
