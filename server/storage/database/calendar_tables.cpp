#include "server/storage/database/calendar_tables.hpp"

#include <nlohmann/json.hpp>

namespace almanac::storage {
namespace {

void write_days(StatementCache& run, const sky::Calendar& calendar, const sky::Years::Year& year) {
  const std::int64_t first = year.sum_before(calendar.days_per_year());
  for (int day = 0; day < calendar.days_per_year().in(year.is_leap); ++day) {
    const sky::Date date = calendar.date(start_of_day(first + day));
    const auto in_week = calendar.week_days_before(first + day) - calendar.week_days_before(first);
    run("INSERT INTO calendar_day (is_leap, day_of_year, month, day, week_days_before, season_id) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        year.is_leap, day, date.month_name(), date.month_day.day + 1,
        date.weekday ? std::optional(in_week) : std::nullopt, date.season().id);
  }
}

}  // namespace

void write_calendar(StatementCache& run, const sky::Calendar& calendar) {
  run("DELETE FROM calendar_year");
  run("DELETE FROM calendar_day");
  run("DELETE FROM moon");
  const sky::CalendarRules& rules = calendar.rules();
  const int years = rules.leap_years.empty() ? 1 : rules.leap_years.back();
  const auto first_day = [&](int year) { return whole(calendar.start_of_year(year), kDay); };
  auto week = rules.weekdays;
  std::ranges::rotate(week, week.begin() + static_cast<std::ptrdiff_t>(rules.first_weekday));
  run("REPLACE INTO calendar_cycle (only_row, years, days, week_days, week, has_months, era) "
      "VALUES (1, ?, ?, ?, ?, ?, ?)",
      years, first_day(years), calendar.week_days_before(first_day(years)),
      nlohmann::json(week).dump(), calendar.has_months(), rules.era);
  for (int year = 0; year < years; ++year) {
    run("INSERT INTO calendar_year (first_day, number, is_leap, week_days_before) VALUES (?, ?, ?, "
        "?)",
        first_day(year), rules.first_year + year, calendar.years()[year].is_leap,
        calendar.week_days_before(first_day(year)));
  }
  write_days(run, calendar, calendar.years().holding(0, {.common = 1, .leap = 0}));
  if (years > 1) write_days(run, calendar, calendar.years().holding(0, {.common = 0, .leap = 1}));
}

// Most commits come within the same hour as the last, and then change no page here.
void write_moons(StatementCache& run, const sky::Calendar& calendar, GameTime now) {
  int place = 0;
  for (const sky::Moon& moon : calendar.moons()) {
    run("INSERT INTO moon (place, id, name, phase, lit) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO "
        "UPDATE "
        "SET phase = excluded.phase, lit = excluded.lit WHERE (phase, lit) != (excluded.phase, "
        "excluded.lit)",
        place++, moon.id, moon.name, moon.phase_at(now),
        sky::Micro(moon.lit_at(now - into(now, kHour))));
  }
}

}  // namespace almanac::storage
