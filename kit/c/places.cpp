// One place's whole sky, and its forecast.
#include <cstring>

#include "kit/c/translate.hpp"
#include "kit/c/world.hpp"
#include "kit/eased.hpp"
#include "shared/sky/queries/fields.hpp"
#include "shared/sky/queries/forecast.hpp"

namespace almanac::c {
namespace {

using Fields = std::array<double, offsetof(almanac_sky, sun_azimuth_deg) / sizeof(double)>;
static_assert(offsetof(almanac_sky, later_fields) == sky::kCount<sky::Field> * sizeof(double),
              "a new Field goes last, and takes the first of almanac_sky::later_fields");
static_assert(ALMANAC_MAX_MOONS == sky::kMaxMoons);

sky::Place given_place(const almanac_place* given_one) {
  const auto& [x, y, altitude_m, zone, biome_id] = given(given_one, "place");
  sky::Location location({x, y}, altitude_m ? std::optional(*altitude_m) : std::nullopt,
                         biome_id ? biome_id : "");
  if (zone == nullptr) return location;
  if (location.altitude_m || !location.biome_id.empty()) {
    throw Refusal{Reason::kBadArgument,
                  "a zone cannot have an altitude or a biome; give a position in its place"};
  }
  return std::string(zone);
}

void write_sky(const sky::Sky& own, const sky::Zone& zone, almanac_sky& out) {
  const auto& moons = own.calendar().moons();
  const auto& [zenith, horizon, fog] = own.colours;
  out = {.sun_azimuth_deg = own.sun.azimuth_deg,
         .sun_colour = {own.sun_colour.red, own.sun_colour.green, own.sun_colour.blue},
         .zenith_colour = {zenith.red, zenith.green, zenith.blue},
         .horizon_colour = {horizon.red, horizon.green, horizon.blue},
         .fog_colour = {fog.red, fog.green, fog.blue},
         .latitude_deg = own.latitude_deg,
         .eased = kit::eased_figures<almanac_eased>(own, &sky::Trend::value),
         .eased_per_hour = kit::eased_figures<almanac_eased>(own, &sky::Trend::per_hour),
         .next_start_ms = own.next ? ms(own.next->start) : -1,
         .next_from_deg = own.next ? own.next->from_deg.value_or(-1) : -1,
         .heavy = is_heavy(own.weather.look()),
         .forced = own.weather.forced_by.has_value(),
         .band = to_c(own.band),
         .local_season = to_c(own.local_season().like),
         .moon_phase = to_c(own.moon_phase),
         .moon_count = static_cast<std::int32_t>(moons.size()),
         .date = to_c(own.date),
         .kind = to_c(own.weather.kind),
         .next_kind = to_c(own.next ? own.next->kind : own.weather.kind),
         .zone = to_c(zone),
         .local_season_id = own.local_season().id.c_str(),
         .event_id = to_c(own.weather.event),
         .storm = to_c(own.weather.storm)};
  for (std::size_t i = 0; i < sky::kMaxMoons; ++i) {
    out.moons[i] = i < moons.size() ? to_c(moons[i], own.date.time)
                                    : almanac_moon{.colour = -1, .id = "", .name = ""};
  }
  Fields fields{};
  for (const sky::Field field : sky::kAll<sky::Field>)
    fields[raw(field)] = value_of(field, own, *zone.kinds);
  std::memcpy(&out, fields.data(), sizeof(fields));
}

almanac_spell spell_to_c(const sky::Spell& spell) {
  const sky::Weather& weather = spell.weather;
  return {.start_ms = ms(spell.span.start),
          .end_ms = ms(spell.span.end),
          .intensity = weather.intensity.value(),
          .heavy = is_heavy(weather.look()),
          .forced = weather.forced_by.has_value(),
          .kind = to_c(weather.kind),
          .event_id = to_c(weather.event),
          .storm = to_c(weather.storm)};
}

}  // namespace
}  // namespace almanac::c

using namespace almanac;
using namespace almanac::c;

bool almanac_sky_at(const almanac_world* world, int64_t game_ms, const almanac_place* place,
                    almanac_sky* sky, almanac_error* error) {
  return guarded(error, [&] {
    const auto [timeline, time] = Moment(world, game_ms);
    const sky::Zone zone = accepted(timeline.locate(given_place(place), time));
    write_sky(sky_at(timeline, zone, time), zone, given(sky, "sky"));
  });
}

bool almanac_forecast(const almanac_world* world, int64_t from_ms, int64_t until_ms,
                      const almanac_place* place, size_t capacity, almanac_spell* spells,
                      size_t* count, almanac_error* error) {
  return guarded(error, [&] {
    const auto [timeline, from] = Moment(world, from_ms);
    const Interval span{from, Moment(world, until_ms).time};
    if (span.end < from) throw Refusal{Reason::kBadTime, "a forecast cannot end before it starts"};
    const sky::Zone zone = accepted(locate_during(timeline, given_place(place), span));
    const auto room = given_array(spells, capacity, "spells");
    std::size_t& written = given(count, "count") = 0;
    if (room.empty()) return;
    for_each_spell(timeline, asked_place(zone), span, [&](const sky::Spell& spell) {
      room[written++] = spell_to_c(spell);
      return written < room.size();
    });
  });
}
