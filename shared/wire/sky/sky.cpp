#include "shared/wire/sky/sky.hpp"

#include <algorithm>
#include <cmath>

#include "shared/sky/timeline/temperature.hpp"

namespace almanac::wire {
namespace {

std::int64_t encode_cause(const sky::Weather& weather) {
  return raw(weather.forced_by.value_or(OverrideId{0}));
}

// `message` is a Sky or a Spell.
template <class Message>
sky::Weather decode_weather(sky::Kind kind, const Message& message) {
  const double intensity = message.intensity();
  sky::Weather weather{.kind = std::move(kind),
                       .intensity = sky::Micro(intensity >= 0 && intensity <= 1 ? intensity : 0)};
  if (message.override_id() != 0) weather.forced_by = OverrideId{message.override_id()};
  if (!message.event_id().empty())
    weather.event = sky::SharedValue(text::printable(message.event_id()));
  if (!message.storm().empty()) weather.storm = sky::SharedValue(text::printable(message.storm()));
  return weather;
}

void encode_colour(sky::Colour colour, v1::Colour& out) {
  out.set_red(colour.red);
  out.set_green(colour.green);
  out.set_blue(colour.blue);
}

void encode_air(const sky::Sky& sky, v1::Sky& out) {
  out.set_pressure_hpa(sky.air.pressure_hpa);
  out.set_humidity(sky.air.humidity);
  out.set_dew_point_c(sky.air.dew_point_c);
  out.set_cloud_base_m(sky.air.cloud_base_m);
  out.set_gust_mps(sky.air.gust_mps);
  encode_colour(sky.colours.zenith, *out.mutable_zenith_colour());
  encode_colour(sky.colours.horizon, *out.mutable_horizon_colour());
  encode_colour(sky.colours.fog, *out.mutable_fog_colour());
}

void encode_light(const sky::Sky& sky, v1::Sky& out) {
  out.set_moon_phase(encode(sky.moon_phase));
  const auto& moons = sky.calendar().moons();
  out.set_moon_cycle_days(
      moons.empty() ? 0 : static_cast<int>(std::lround(moons.front().cycle_days.value())));
  for (const sky::Moon& moon : moons) {
    v1::Moon& added = *out.add_moons();
    added.set_id(moon.id);
    added.set_phase(encode(moon.phase_at(sky.date.time)));
    added.set_lit(moon.lit_at(sky.date.time));
  }
  out.set_sun_elevation_deg(sky.sun.elevation_deg);
  out.set_sun_azimuth_deg(sky.sun.azimuth_deg);
  encode_colour(sky.sun_colour, *out.mutable_sun_colour());
  out.set_day_phase(encode(sky.day_phase));
  out.set_part_of_day(encode(sky.part_of_day));
  out.set_is_day(sky.day_phase == sky::DayPhase::kDay);
  out.set_light(sky.light);
  out.set_weather_light(sky.weather_light);
}

void encode_weather(const sky::Sky& sky, v1::Sky& out) {
  const sky::Kind& kind = sky.weather.kind;
  set_kind(kind, out);
  *out.mutable_traits() = encode(kind.traits());
  if (const sky::Values& values = kind.facts().values; !values.empty())
    out.mutable_values()->insert(values.begin(), values.end());
  if (sky.weather.event) out.set_event_id(*sky.weather.event);
  if (sky.weather.storm) out.set_storm(*sky.weather.storm);
  out.set_intensity(sky.weather.intensity.value());
  out.set_heavy(is_heavy(kind.look()));
  out.set_forced(sky.weather.forced_by.has_value());
  out.set_override_id(encode_cause(sky.weather));
  out.mutable_wind()->set_direction_deg(sky.wind.from_deg);
  out.mutable_wind()->set_speed_mps(sky.wind.speed_mps);
  out.set_wetness(sky.wetness);
  out.set_heat(sky.heat);
  out.set_temperature_c(sky.temperature_c);
  out.set_feels_like_c(sky.feels_like_c);
  out.set_band(encode(sky.band));
  out.set_freezing(sky.freezing);
  out.set_thawing(sky.thawing);
}

void encode_effects(const sky::Sky& sky, v1::Sky& out) {
  out.set_visibility_m(sky.visibility_m);
  out.set_movement_mult(sky.movement_mult);
  out.set_audio_masking(sky.audio_masking);
  out.set_particles(sky.particles);
  out.set_growth_mult(sky.growth_mult);
  out.set_thirst_mult(sky.exposure.thirst_mult);
  out.set_hunger_mult(sky.exposure.hunger_mult);
  out.set_stamina_regen_mult(sky.exposure.stamina_regen_mult);
}

void encode_trend(sky::Trend trend, v1::Trend& out) {
  out.set_value(trend.value);
  out.set_per_hour(trend.per_hour);
}

void encode_changes(const sky::Sky& sky, v1::Sky& out) {
  out.set_precip_mm_per_hour(sky.precip_mm_per_hour);
  out.set_snow_depth_cm(sky.snow_depth_cm);
  out.set_cloud_cover(sky.cloud_cover);
  v1::Eased& eased = *out.mutable_eased();
  encode_trend(sky.eased.visibility_m, *eased.mutable_visibility_m());
  encode_trend(sky.eased.weather_light, *eased.mutable_weather_light());
  encode_trend(sky.eased.particles, *eased.mutable_particles());
  encode_trend(sky.eased.cloud_cover, *eased.mutable_cloud_cover());
  eased.set_holds_for_ms(sky.eased.holds_for.count());
  encode_trend(sky.eased_light(), *eased.mutable_light());
  encode_trend({sky.sun.elevation_deg, sky.sun.elevation_deg_per_hour},
               *eased.mutable_sun_elevation_deg());
  encode_trend({sky.sun.azimuth_deg, sky.sun.azimuth_deg_per_hour},
               *eased.mutable_sun_azimuth_deg());
  if (sky.cell) *out.mutable_cell() = encode(*sky.cell);
  if (!sky.next) return;
  v1::NextWeather& next = *out.mutable_next();
  next.set_start_ms(ms(sky.next->start));
  set_kind(sky.next->kind, next);
  next.set_heavy(is_heavy(sky.next->kind.look()));
  if (sky.next->from_deg) next.set_from_deg(*sky.next->from_deg);
}

// `message` is a NextWeather or a Span.
template <class Message>
std::optional<double> decode_from_deg(const Message& message) {
  const bool is_sound =
      message.has_from_deg() && message.from_deg() >= 0 && message.from_deg() <= 360;
  return is_sound ? std::optional(message.from_deg()) : std::nullopt;
}

void decode_changes(const v1::Sky& sky, sky::Sky& out) {
  out.precip_mm_per_hour = sky.precip_mm_per_hour();
  out.snow_depth_cm = sky.snow_depth_cm();
  out.cloud_cover = sky.cloud_cover();
  const auto trend = [](const v1::Trend& each) {
    return sky::Trend{each.value(), each.per_hour()};
  };
  const v1::Eased& eased = sky.eased();
  out.eased = {trend(eased.visibility_m()), trend(eased.weather_light()), trend(eased.particles()),
               trend(eased.cloud_cover()),
               std::clamp(GameDuration(eased.holds_for_ms()), GameDuration(0), kDay)};
  if (sky.has_cell() && sky.cell().width() >= 1) out.cell = decode(sky.cell());
  if (sky.has_next())
    out.next = {kind_of(sky.next(), sky.next().heavy()), game_time(sky.next().start_ms()),
                decode_from_deg(sky.next())};
}

}  // namespace

v1::Rect encode(const sky::Rect& area) {
  v1::Rect out;
  out.set_x(area.x);
  out.set_y(area.y);
  out.set_width(area.width);
  out.set_height(area.height);
  return out;
}

sky::Rect decode(const v1::Rect& area) { return {area.x(), area.y(), area.width(), area.height()}; }

v1::Position encode(sky::Position position) {
  v1::Position out;
  out.set_x(position.x);
  out.set_y(position.y);
  return out;
}

sky::Position decode(const v1::Position& position) { return {position.x(), position.y()}; }

v1::Sky encode(const sky::Sky& sky, const sky::Pace& pace) {
  v1::Sky out;
  *out.mutable_time() = encode(sky.date);
  out.set_scale(pace.scale);
  out.set_game_ms_per_second(pace.game_ms_per_second);
  out.set_paused(pace.paused);
  out.set_days_per_season(sky.calendar().days_per_season());
  out.set_has_own_calendar(!sky.calendar().is_built_in());
  out.set_zone_id(sky.zone_id);
  out.set_zone_name(sky.zone_name);
  out.set_biome_id(sky.biome_id);
  out.set_latitude_deg(sky.latitude_deg);
  out.set_altitude_m(sky.altitude_m);
  out.set_local_season(encode(sky.local_season().like));
  out.set_local_season_id(sky.local_season().id);
  encode_weather(sky, out);
  encode_light(sky, out);
  encode_effects(sky, out);
  encode_changes(sky, out);
  encode_air(sky, out);
  return out;
}

sky::Sky decode(const v1::Sky& sky, const std::optional<sky::Calendar>& calendar) {
  const KindFields kind{.state = sky.state(),
                        .heavy = sky.heavy(),
                        .id = sky.kind_id(),
                        .label = sky.label(),
                        .colour = sky.colour(),
                        .traits = &sky.traits(),
                        .values = {sky.values().begin(), sky.values().end()}};
  sky::Sky out{
      .zone_id = sky.zone_id(),
      .zone_name = sky.zone_name(),
      .biome_id = sky.biome_id(),
      .latitude_deg = sky.latitude_deg(),
      .altitude_m = sky.altitude_m(),
      .weather = decode_weather(decode(kind), sky),
      .wind = {.from_deg = sky.wind().direction_deg(), .speed_mps = sky.wind().speed_mps()},
      .wetness = sky.wetness(),
      .heat = sky.heat(),
      .temperature_c = sky.temperature_c(),
      .feels_like_c = sky.feels_like_c(),
      .band = decode_or_default<sky::Band>(sky.band()),
      .freezing = sky.freezing(),
      .thawing = sky.thawing(),
      .weather_light = sky.weather_light(),
      .visibility_m = sky.visibility_m(),
      .movement_mult = sky.movement_mult(),
      .audio_masking = sky.audio_masking(),
      .particles = sky.particles(),
      .growth_mult = sky.growth_mult(),
      .exposure = {sky.thirst_mult(), sky.hunger_mult(), sky.stamina_regen_mult()},
      .air = {sky.pressure_hpa(), sky.humidity(), sky.dew_point_c(), sky.cloud_base_m(),
              sky.gust_mps()}};
  constexpr GameTime kLatest = start_of_day(std::int64_t{sky::kMaxYears} * sky::kMaxDaysPerYear);
  decode_changes(sky, out);
  out.date.time = std::clamp(game_time(sky.time().game_ms()), kFirstMoment, kLatest);
  set_time(out,
           calendar ? *calendar : built_in_calendar(sky.days_per_season(), sky.moon_cycle_days()),
           out.date.time);
  return out;
}

sky::Pace decode_pace(const v1::Sky& sky) {
  return {
      .scale = sky.scale(), .game_ms_per_second = sky.game_ms_per_second(), .paused = sky.paused()};
}

v1::ZoneWeather encode_zone_weather(const sky::Timeline& timeline, const sky::Zone& zone,
                                    GameTime time) {
  const sky::RecentWeather recent(timeline, zone, time, blend_time(*zone.weather));
  const auto temperature = temperature_at(timeline, zone, recent);
  v1::ZoneWeather out;
  out.set_zone_id(zone.written_id());
  out.set_zone_name(zone.rules->name.value_or(""));
  out.set_biome_id(zone.rules->biome);
  set_kind(recent.now().kind, out);
  out.set_intensity(recent.now().intensity.value());
  out.set_heavy(is_heavy(recent.now().look()));
  out.set_forced(recent.now().forced_by.has_value());
  out.set_temperature_c(temperature.celsius.value());
  out.set_band(encode(temperature.band));
  return out;
}

v1::Span encode(const sky::Span& span) {
  v1::Span out;
  out.set_start_ms(ms(span.interval().start));
  out.set_end_ms(ms(span.interval().end));
  const auto light = std::ranges::find_if(
      span.spells, [](const sky::Spell& spell) { return !is_heavy(spell.weather.look()); });
  set_kind(light == span.spells.end() ? span.kind() : light->weather.kind, out);
  out.set_forced(span.forced());
  if (span.from_deg) out.set_from_deg(*span.from_deg);
  for (const auto& spell : span.spells) {
    auto& added = *out.add_spells();
    added.set_start_ms(ms(spell.span.start));
    added.set_end_ms(ms(spell.span.end));
    added.set_intensity(spell.weather.intensity.value());
    added.set_heavy(is_heavy(spell.weather.look()));
    if (spell.weather.event) added.set_event_id(*spell.weather.event);
    if (spell.weather.storm) added.set_storm(*spell.weather.storm);
    added.set_override_id(encode_cause(spell.weather));
  }
  return out;
}

sky::Span decode(const v1::Span& span) {
  const bool is_all_heavy =
      !span.spells().empty() && std::ranges::all_of(span.spells(), &v1::Spell::heavy);
  const sky::Kind labelled = kind_of(span, is_all_heavy);
  const sky::Kind heavy =
      labelled.is_described() ? kind_of(span, true) : look_of(labelled.state(), true);
  sky::Span out{.from_deg = decode_from_deg(span)};
  for (const auto& spell : span.spells()) {
    out.spells.push_back({{game_time(spell.start_ms()), game_time(spell.end_ms())},
                          decode_weather(spell.heavy() ? heavy : labelled, spell)});
  }
  if (out.spells.empty())
    out.spells.push_back({{game_time(span.start_ms()), game_time(span.end_ms())}, {labelled}});
  return out;
}

v1::Event encode(const sky::Event& event) {
  v1::Event out;
  out.set_sequence(raw(event.sequence));
  out.set_kind(encode(event.kind));
  out.set_game_ms(ms(event.time));
  out.set_zone_id(event.zone_id);
  out.set_name(event.name);
  out.set_previous(event.previous);
  out.set_text(event.text);
  out.set_count(event.count);
  out.set_from_ms(ms(event.from));
  out.set_due_in_ms(event.due_in.count());
  out.set_moon_id(event.moon_id);
  out.set_place_id(event.place_id);
  out.set_start_ms(ms(event.start));
  out.set_end_ms(ms(event.end));
  return out;
}

std::optional<sky::Event> decode(const v1::Event& event) {
  const auto kind = decode<sky::EventKind>(event.kind());
  if (!kind) return std::nullopt;
  return sky::Event{.sequence = EventSequence{event.sequence()},
                    .kind = *kind,
                    .time = game_time(event.game_ms()),
                    .zone_id = event.zone_id(),
                    .name = event.name(),
                    .previous = event.previous(),
                    .text = event.text(),
                    .count = event.count(),
                    .from = game_time(event.from_ms()),
                    .due_in = std::chrono::milliseconds(event.due_in_ms()),
                    .moon_id = event.moon_id(),
                    .place_id = event.place_id(),
                    .start = game_time(event.start_ms()),
                    .end = game_time(event.end_ms())};
}

}  // namespace almanac::wire
