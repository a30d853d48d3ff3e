// Converts the project's types to the C interface's. Each string stays where the world's rules keep
// it, which is why it lasts as long as the world.
#pragma once

#include "almanac/almanac.h"
#include "shared/sky/queries/sky.hpp"

namespace almanac::c {

// The header's enumerations count as the project's do, which its tests check by their names.
template <sky::Named Enum>
std::int32_t to_c(Enum value) {
  return static_cast<std::int32_t>(value);
}

inline std::int32_t to_c(const std::optional<sky::Rgb>& colour) {
  return colour ? colour->red << 16 | colour->green << 8 | colour->blue : -1;
}

inline const char* to_c(const sky::SharedValue<std::string>& text) {
  return text ? text->c_str() : "";
}

inline const sky::Values& from_c(const almanac_values* values) {
  return *reinterpret_cast<const sky::Values*>(values);
}

inline almanac_kind to_c(const sky::Kind& kind) {
  const sky::KindFacts& facts = kind.facts();
  return {to_c(kind.state()), to_c(facts.colour), facts.id.c_str(), facts.label.c_str(),
          reinterpret_cast<const almanac_values*>(&facts.values)};
}

inline almanac_zone to_c(const sky::Zone& zone) {
  const sky::ZoneRules& rules = *zone.rules;
  return {rules.id.c_str(), rules.name ? rules.name->c_str() : "", zone.biome_id().c_str()};
}

inline almanac_date to_c(const sky::Date& date) {
  return {
      .game_ms = ms(date.time),
      .day = date.day,
      .year = date.year,
      .shown_year = date.shown_year(),
      .season = to_c(date.season().like),
      .day_of_season = date.day_of_season,
      .month = static_cast<std::int32_t>(date.month_day.month),
      .day_of_month = date.month_day.day + 1,
      .weekday = date.weekday ? static_cast<std::int32_t>(*date.weekday) : -1,
      .hour = date.hour,
      .minute = date.minute,
      .second = static_cast<std::int32_t>(into(date.time, kMinute) / std::chrono::seconds(1)),
      .season_id = date.season().id.c_str(),
      .season_name = date.season().name.c_str(),
      .month_name = date.month_name().c_str(),
      .weekday_name = date.weekday ? date.calendar.rules().weekdays[*date.weekday].c_str() : ""};
}

inline almanac_moon to_c(const sky::Moon& moon, GameTime time) {
  return {moon.lit_at(time), moon.age_at(time), to_c(moon.phase_at(time)),
          to_c(moon.colour), moon.id.c_str(),   moon.name.c_str()};
}

}  // namespace almanac::c
