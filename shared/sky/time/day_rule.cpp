#include "shared/sky/time/day_rule.hpp"

#include <algorithm>

namespace almanac::sky {
namespace {

PerYear times_a_year(const InMonth& rule, const Calendar& calendar) {
  const MonthRules& month = calendar.months()[rule.month];
  return {rule.days.first < month.days ? 1 : 0, rule.days.first < month.leap_days ? 1 : 0};
}

DayWindow window(EveryDay /*rule*/, const Calendar& /*calendar*/, std::int64_t number) {
  return {number};
}

DayWindow window(const InMonth& rule, const Calendar& calendar, std::int64_t number) {
  const auto year = calendar.years().holding(number, times_a_year(rule, calendar));
  const int end = std::min(rule.days.last + 1, calendar.months()[rule.month].length(year.is_leap));
  return {calendar.day_of(year, {rule.month, rule.days.first}), end - rule.days.first};
}

DayWindow window(const InSeason& rule, const Calendar& calendar, std::int64_t number) {
  const MonthDay start = calendar[rule.season].starts.value_or(MonthDay());
  return {calendar.day_of(calendar.years()[number], start) + rule.days.first,
          rule.days.last + 1 - rule.days.first};
}

DayWindow window(const OnWeekday& rule, const Calendar& calendar, std::int64_t number) {
  return {calendar.day_of_week_day(number * std::ssize(calendar.rules().weekdays) +
                                   static_cast<std::int64_t>(rule.weekday))};
}

DayWindow window(const OnPhase& rule, const Calendar& calendar, std::int64_t number) {
  return {calendar.moons()[rule.moon].day_of(number, rule.phase)};
}

std::int64_t latest(EveryDay /*rule*/, const Calendar& /*calendar*/, std::int64_t day) {
  return day;
}

std::int64_t latest(const InMonth& rule, const Calendar& calendar, std::int64_t day) {
  const auto year = calendar.year_on(day);
  const PerYear times = times_a_year(rule, calendar);
  const bool has_come =
      times.in(year.is_leap) > 0 && calendar.day_of(year, {rule.month, rule.days.first}) <= day;
  return year.sum_before(times) - (has_come ? 0 : 1);
}

// A season may span the new year, so the latest can be two years back.
std::int64_t latest(const InSeason& rule, const Calendar& calendar, std::int64_t day) {
  std::int64_t year = calendar.year_on(day).number;
  while (window(rule, calendar, year).first > day) --year;
  return year;
}

std::int64_t latest(const OnWeekday& rule, const Calendar& calendar, std::int64_t day) {
  return floor_div(calendar.week_days_before(day + 1) - 1 - static_cast<std::int64_t>(rule.weekday),
                   std::ssize(calendar.rules().weekdays));
}

std::int64_t latest(const OnPhase& rule, const Calendar& calendar, std::int64_t day) {
  const std::int64_t cycle = calendar.moons()[rule.moon].cycle_on(day);
  return window(rule, calendar, cycle).first <= day ? cycle : cycle - 1;
}

}  // namespace

DayWindow window_of(const DayRule& rule, const Calendar& calendar, std::int64_t number) {
  return std::visit([&](const auto& each) { return window(each, calendar, number); }, rule);
}

std::int64_t latest_window(const DayRule& rule, const Calendar& calendar, std::int64_t day) {
  return std::visit([&](const auto& each) { return latest(each, calendar, day); }, rule);
}

}  // namespace almanac::sky
