#include "shared/sky/time/day_rule.hpp"

#include <algorithm>

namespace almanac::sky {
namespace {

// The number, among the days that are in the week, of that weekday's first.
std::int64_t first_of(std::size_t weekday, const Calendar& calendar) {
  return static_cast<std::int64_t>(weekday) -
         static_cast<std::int64_t>(calendar.rules().first_weekday);
}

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
                                   first_of(rule.weekday, calendar))};
}

DayWindow window(const Once& rule, const Calendar& /*calendar*/, std::int64_t number) {
  constexpr std::int64_t kBeyondTime = std::int64_t{2} * kMaxYears * kMaxDaysPerYear;
  if (number == 0) return rule.days;
  return {number + (number < 0 ? -kBeyondTime : kBeyondTime)};
}

DayWindow window(EveryFewDays rule, const Calendar& /*calendar*/, std::int64_t number) {
  return {number * rule.days};
}

std::int64_t day_in(const Monthly& rule, const Calendar& calendar, const Years::Year& year,
                    std::size_t month) {
  const std::int64_t first = calendar.day_of(year, {month, 0});
  const std::int64_t stride = rule.weekday ? std::ssize(calendar.rules().weekdays) : 1;
  const std::int64_t earliest =
      first + (rule.nth == Monthly::kLast ? calendar.months()[month].length(year.is_leap) - stride
                                          : rule.nth * stride);
  if (!rule.weekday) return earliest;
  return earliest +
         floor_mod(first_of(*rule.weekday, calendar) - calendar.week_days_before(earliest), stride);
}

DayWindow window(const Monthly& rule, const Calendar& calendar, std::int64_t number) {
  const PerYear times = rule.times_a_year(calendar);
  const auto year = calendar.years().holding(number, times);
  std::size_t month = 0;
  for (auto left = number - year.sum_before(times);; ++month) {
    if (rule.occurs_in(month, year.is_leap, calendar) && left-- == 0) break;
  }
  return {day_in(rule, calendar, year, month)};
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
  return floor_div(calendar.week_days_before(day + 1) - 1 - first_of(rule.weekday, calendar),
                   std::ssize(calendar.rules().weekdays));
}

std::int64_t latest(const OnPhase& rule, const Calendar& calendar, std::int64_t day) {
  const std::int64_t cycle = calendar.moons()[rule.moon].cycle_on(day);
  return window(rule, calendar, cycle).first <= day ? cycle : cycle - 1;
}

std::int64_t latest(const Once& rule, const Calendar& /*calendar*/, std::int64_t day) {
  return day < rule.days.first ? -1 : 0;
}

std::int64_t latest(EveryFewDays rule, const Calendar& /*calendar*/, std::int64_t day) {
  return floor_div(day, rule.days);
}

std::int64_t latest(const Monthly& rule, const Calendar& calendar, std::int64_t day) {
  const auto year = calendar.year_on(day);
  std::int64_t number = year.sum_before(rule.times_a_year(calendar)) - 1;
  for (std::size_t month = 0; month < calendar.months().size(); ++month) {
    if (!rule.occurs_in(month, year.is_leap, calendar)) continue;
    if (day_in(rule, calendar, year, month) > day) break;
    ++number;
  }
  return number;
}

}  // namespace

bool Monthly::occurs_in(std::size_t index, bool is_leap, const Calendar& calendar) const {
  const MonthRules& rules = calendar.months()[index];
  const std::int64_t stride = weekday ? std::ssize(calendar.rules().weekdays) : 1;
  return month.value_or(index) == index && (rules.in_week || !weekday) &&
         rules.length(is_leap) >= (std::max(nth, 0) + 1) * stride;
}

PerYear Monthly::times_a_year(const Calendar& calendar) const {
  PerYear times;
  for (std::size_t index = 0; index < calendar.months().size(); ++index) {
    times.common += occurs_in(index, false, calendar) ? 1 : 0;
    times.leap += occurs_in(index, true, calendar) && !calendar.rules().leap_years.empty() ? 1 : 0;
  }
  return times;
}

DayWindow window_of(const DayRule& rule, const Calendar& calendar, std::int64_t number) {
  return std::visit([&](const auto& each) { return window(each, calendar, number); }, rule);
}

std::int64_t latest_window(const DayRule& rule, const Calendar& calendar, std::int64_t day) {
  return std::visit([&](const auto& each) { return latest(each, calendar, day); }, rule);
}

}  // namespace almanac::sky
