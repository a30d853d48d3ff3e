#include "shared/sky/time/calendar_rules.hpp"

#include <algorithm>
#include <set>

namespace almanac::sky {
namespace {

using Fault = std::optional<CalendarFault>;

template <class... Args>
Fault fault_at(std::string key, fmt::format_string<Args...> message, Args&&... args) {
  return CalendarFault{std::move(key), fmt::format(message, std::forward<Args>(args)...)};
}

int days_in(const std::vector<MonthRules>& months, bool is_leap) {
  int days = 0;
  for (const MonthRules& month : months) days += month.length(is_leap);
  return days;
}

template <class Item, class Name>
Fault check_list(std::string_view key, const std::vector<Item>& items, std::size_t limit,
                 Name name_of) {
  if (items.size() > limit)
    return fault_at(std::string(key), "there are {}, and the limit is {}", items.size(), limit);
  std::set<std::string> seen;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::string& name = std::invoke(name_of, items[i]);
    if (!seen.insert(name_key(name)).second)
      return fault_at(fmt::format("{}[{}]", key, i), "{} is used twice", text::quote(name));
  }
  return std::nullopt;
}

Fault check_leap_years(const CalendarRules& rules) {
  const bool has_leap_days = std::ranges::any_of(
      rules.months, [](const MonthRules& month) { return month.days != month.leap_days; });
  if (!rules.leap_years.empty() && !has_leap_days)
    return fault_at("leap_years", "no month has leap_days, so a leap year would be like any other");
  int before = 1;
  for (const int years : rules.leap_years) {
    if (years <= before || years % before != 0 || years > kMaxLeapCycle)
      return fault_at("leap_years",
                      "expected numbers from 2 to {}, each a multiple of the one before it, but "
                      "found {}",
                      kMaxLeapCycle, years);
    before = years;
  }
  return std::nullopt;
}

Fault check_months(const CalendarRules& rules) {
  if (rules.months.empty()) return std::nullopt;
  for (std::size_t i = 0; i < rules.months.size(); ++i) {
    const MonthRules& month = rules.months[i];
    const auto [least, most] = std::minmax(month.days, month.leap_days);
    if (least < 0 || most > kMaxDaysPerYear)
      return fault_at(fmt::format("months[{}].days", i), "expected 0 to {}", kMaxDaysPerYear);
    if (most == 0)
      return fault_at(fmt::format("months[{}].days", i),
                      "{} has no days in any year; give it days, or leap_days",
                      text::quote(month.name));
    if (least != most && rules.leap_years.empty())
      return fault_at(fmt::format("months[{}].leap_days", i),
                      "{} has leap_days, but no year is a leap year; give leap_years",
                      text::quote(month.name));
  }
  for (const bool is_leap : {false, true}) {
    const int days = days_in(rules.months, is_leap);
    const std::string_view year = is_leap ? "leap year" : "year";
    if (days < 1 || days > kMaxDaysPerYear)
      return fault_at("months", "a {} has {} days, and needs from 1 to {}", year, days,
                      kMaxDaysPerYear);
    if (!rules.weekdays.empty() && std::ranges::none_of(rules.months, [&](const auto& month) {
          return month.in_week && month.length(is_leap) > 0;
        }))
      return fault_at("weekdays", "no day of a {} is in the week", year);
  }
  return std::nullopt;
}

bool is_in_every_year(const std::vector<MonthRules>& months, MonthDay date) {
  return date.month < months.size() && date.day >= 0 &&
         date.day < std::min(months[date.month].days, months[date.month].leap_days);
}

Fault check_season_days(const CalendarRules& rules) {
  std::int64_t total = 0;
  for (std::size_t i = 0; i < rules.seasons.size(); ++i) {
    if (rules.seasons[i].starts)
      return fault_at(fmt::format("seasons[{}].starts", i), "with no months, give days instead");
    const int days = rules.seasons[i].days.value_or(rules.days_per_season);
    if (days < 1) return fault_at(fmt::format("seasons[{}].days", i), "expected at least 1");
    total += days;
  }
  if (total <= kMaxDaysPerYear) return std::nullopt;
  return fault_at("seasons", "a year has {} days, and the limit is {}", total, kMaxDaysPerYear);
}

Fault check_season_starts(const CalendarRules& rules) {
  const auto seasons = seasons_of(rules);
  for (std::size_t i = 0; i < seasons.size(); ++i) {
    const MonthDay start = seasons[i].starts.value_or(MonthDay());
    const bool occurs = is_in_every_year(rules.months, start);
    const bool follows = i == 0 || seasons[i - 1].starts < start;
    if (rules.seasons.empty()) {
      if (occurs && follows) continue;
      return fault_at("months", "this year cannot be cut into four seasons, so give seasons");
    }
    const auto key = fmt::format("seasons[{}].starts", i);
    if (rules.seasons[i].days)
      return fault_at(fmt::format("seasons[{}].days", i), "with months, give starts instead");
    if (!rules.seasons[i].starts && i > 0)
      return fault_at(key, "with months, each season after the first needs this key");
    if (!occurs) return fault_at(key, "a season must start on a day that every year has");
    if (!follows)
      return fault_at(key,
                      "the seasons are out of order: {} does not start after {}; list them as "
                      "they start in the year",
                      text::quote(seasons[i].id), text::quote(seasons[i - 1].id));
  }
  return std::nullopt;
}

Fault check_moons(const CalendarRules& rules) {
  if (!rules.moons) return std::nullopt;
  const auto& moons = *rules.moons;
  for (std::size_t i = 0; i < moons.size(); ++i) {
    if (moons[i].cycle_days < Micro(2) || moons[i].cycle_days > Micro(kMaxDaysPerYear))
      return fault_at(fmt::format("moons[{}].cycle_days", i), "expected 2 to {}", kMaxDaysPerYear);
  }
  return check_list("moons", moons, kMaxMoons, &Moon::id);
}

Fault check_longest_day(const CalendarRules& rules) {
  if (!rules.longest_day) return std::nullopt;
  const auto seasons = seasons_of(rules);
  const auto [month, day] = *rules.longest_day;
  const bool occurs = rules.months.empty()
                          ? month < seasons.size() && day >= 0 && day < seasons[month].days
                          : is_in_every_year(rules.months, *rules.longest_day);
  return occurs ? std::nullopt : fault_at("longest_day", "expected a day that every year has");
}

// The first day of a common year from `day` on that leap years have too, or else the year's end.
MonthDay yearly_date_from(const std::vector<MonthRules>& months, int day) {
  MonthDay date{0, day};
  for (; date.month < months.size() && !is_in_every_year(months, date); ++date.month)
    date.day = std::max(0, date.day - months[date.month].days);
  return date;
}

}  // namespace

std::optional<CalendarFault> find_fault(const CalendarRules& rules) {
  Fault fault = check_list("months", rules.months, kMaxMonths, &MonthRules::name);
  if (!fault) fault = check_list("weekdays", rules.weekdays, kMaxWeekdays, std::identity());
  if (!fault) fault = check_list("seasons", rules.seasons, kMaxSeasons, &SeasonRules::id);
  if (!fault) fault = check_months(rules);
  if (!fault) fault = check_leap_years(rules);
  if (!fault) fault = rules.months.empty() ? check_season_days(rules) : check_season_starts(rules);
  if (!fault) fault = check_moons(rules);
  return fault ? fault : check_longest_day(rules);
}

std::vector<SeasonRules> seasons_of(const CalendarRules& rules) {
  std::vector<SeasonRules> seasons = rules.seasons;
  if (seasons.empty())
    std::ranges::transform(kAll<Season>, std::back_inserter(seasons), SeasonRules::built_in);
  for (std::size_t i = 0; i < seasons.size(); ++i) {
    SeasonRules& season = seasons[i];
    if (rules.months.empty()) {
      season.starts = MonthDay{i, 0};
      season.days = season.days.value_or(rules.days_per_season);
    } else if (!season.starts) {
      season.starts =
          yearly_date_from(rules.months, days_in(rules.months, false) * static_cast<int>(i) /
                                             static_cast<int>(seasons.size()));
    }
  }
  return seasons;
}

}  // namespace almanac::sky
