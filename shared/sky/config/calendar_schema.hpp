// The world file's keys for [calendar], and for tables with an entry for each of its seasons.
#pragma once

#include "shared/sky/config/form.hpp"
#include "shared/sky/config/settings.hpp"

namespace almanac::config {

// Rules with a fault are reported, and then replaced by the defaults, so that the rest of the file
// can still be read.
void describe_calendar(Form& form, sky::CalendarRules& rules);

// Gives every table by season a default for each of the world's own seasons. Biomes are left out.
void adopt_seasons(Settings& settings, const std::vector<sky::SeasonRules>& seasons);

// Calls describe(form, id, value) for each season.
template <class Value, class Describe>
void for_each_season(Form& form, const sky::CalendarRules& calendar, sky::BySeason<Value>& table,
                     Describe describe) {
  for (std::size_t i = 0; i < table.values.size(); ++i) {
    describe(form,
             calendar.seasons.empty() ? name(sky::kAll<sky::Season>.at(i))
                                      : std::string_view(calendar.seasons.at(i).id),
             table.values[i]);
  }
}

template <class Value, class Codec>
void describe_by_season(Form& form, std::string_view key, const sky::CalendarRules& calendar,
                        sky::BySeason<Value>& table, const Codec& codec,
                        Form::Layout layout = Form::Layout::kInline) {
  form.table(key, layout, [&](Form& row) {
    for_each_season(row, calendar, table, [&](Form& same, std::string_view id, Value& value) {
      same.field(id, value, codec);
    });
  });
}

}  // namespace almanac::config
