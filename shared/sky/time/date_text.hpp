// Dates as people type and read them. docs/time.md has the grammar.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/time/day_rule.hpp"

namespace almanac::sky {

// A hyphen may stand for a space, as in "10-Jan-2027". This refuses one that could be a minus sign
// or a range, which reading it as a space would drop.
Result<void> check_signs(std::string_view typed, const Calendar& calendar);

// "Reaping 10", "dry:3", "dry:4..9", "Tide", "full moon", "ember full", a whole date, or one of
// the forms of parse_recurrence(). It refuses a day that never occurs.
Result<DayRule> parse_day_rule(std::string_view typed, const Calendar& calendar);

// The weekday of day 0, from a whole date with its weekday. The date may be before the first year.
Result<std::size_t> first_weekday_from(std::string_view typed, const Calendar& calendar);

// One day as above, and then perhaps a year and a time of day: "Reaping 10, 1492 18:00". With no
// year it is the first such moment after `now`. Unset if the text has no name of the calendar's.
std::optional<Result<GameTime>> parse_date(std::string_view typed, const Calendar& calendar,
                                           GameTime now);

// The names of the calendar's seasons, months and weekdays, as people type them.
std::vector<std::string> date_words(const Calendar& calendar);

// "Tide, Reaping 10, 1492", or with no months "Summer 15, year 2". An era comes last.
std::string format_day(const Date& date);

// The same with the time of day: "Summer 15, year 2, 15:00". parse_date() reads it back.
std::string format_date(const Date& date);

// "seasons of 30 days", or "seasons of 48 and 72 days".
std::string describe_seasons(const Calendar& calendar);

// "Reaping 10"
std::string format_month_day(const Date& date);

}  // namespace almanac::sky
