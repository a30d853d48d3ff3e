#include "shared/sky/config/fixed_settings.hpp"

#include <fmt/format.h>

namespace almanac::config {

Result<void> check_calendar(const sky::Calendar& stored, const sky::Calendar& given) {
  if (stored.is_built_in() && given.is_built_in())
    return unchanged("world_clock.days_per_season", stored.days_per_season(),
                     given.days_per_season());
  const auto days = [](int common, int leap) {
    return common == leap ? std::to_string(common) : fmt::format("{} or {}", common, leap);
  };
  const auto months = [&](const sky::Calendar& calendar) {
    std::vector<std::string> lengths;
    for (const sky::MonthRules& month : calendar.rules().months)
      lengths.push_back(days(month.days, month.leap_days) +
                        (month.in_week ? "" : " out of the week"));
    return fmt::format("[{}] days", fmt::join(lengths, ", "));
  };
  const auto seasons = [&](const sky::Calendar& calendar) {
    std::vector<std::string> starts;
    for (const sky::SeasonRules& season : calendar.seasons()) {
      const auto day = [&](bool is_leap) {
        return 1 + static_cast<int>(calendar.day_of({.is_leap = is_leap},
                                                    season.starts.value_or(sky::MonthDay())));
      };
      starts.push_back(days(day(false), day(true)));
    }
    return fmt::format("starting on the days [{}] of {}", fmt::join(starts, ", "),
                       days(calendar.days_per_year().common, calendar.days_per_year().leap));
  };
  const auto week = [](const sky::Calendar& calendar) {
    return fmt::format("{} days long", calendar.rules().weekdays.size());
  };
  const auto leaps = [](const sky::Calendar& calendar) {
    return fmt::format("[{}] from the year {}", fmt::join(calendar.rules().leap_years, ", "),
                       calendar.rules().first_year);
  };
  Result<void> same;
  if (stored.has_months()) same = unchanged("calendar.months", months(stored), months(given));
  if (same) same = unchanged("calendar.seasons", seasons(stored), seasons(given));
  if (same && !stored.rules().weekdays.empty())
    same = unchanged("calendar.weekdays", week(stored), week(given));
  if (same && stored.years() != given.years())
    same = unchanged("calendar.leap_years", leaps(stored), leaps(given));
  return same;
}

}  // namespace almanac::config
