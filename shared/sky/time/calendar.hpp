// The calendar, which divides game time into years, months, weeks and seasons. All arithmetic on
// their lengths is here, so that no caller assumes that one is as long as the next. A Calendar is
// immutable and cheap to copy, and any thread may read it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shared/sky/time/calendar_rules.hpp"
#include "shared/sky/time/time.hpp"
#include "shared/sky/time/years.hpp"

namespace almanac::sky {

struct Date;

// One season of one year. The one that is in force on day 0 may have begun before it.
struct SeasonSpan {
  SeasonNumber number{};
  SeasonIndex index{};
  Interval span;
};

class Calendar {
 public:
  Calendar();
  explicit Calendar(int days_per_season);

  // find_fault() must have found nothing in `rules`.
  explicit Calendar(CalendarRules rules);

  const CalendarRules& rules() const { return tables_->rules; }

  // Whether days_per_season and moon_cycle_days describe it fully.
  bool is_built_in() const { return tables_->is_built_in; }

  // A quarter of a year, for the database and for clients that know only equal seasons.
  int days_per_season() const;

  const Years& years() const { return tables_->years; }
  PerYear days_per_year() const { return tables_->month_starts.back(); }
  Years::Year year_on(std::int64_t day) const { return years().holding(day, days_per_year()); }
  GameDuration longest_year() const;
  GameTime start_of_year(std::int64_t year) const;
  Interval year_span(GameTime time) const;

  // Where the clock stops.
  GameTime last_moment() const { return tables_->last_moment; }

  // The same date and hour `count` years on, or the nearest that the year has.
  GameTime years_after(GameTime time, std::int64_t count) const;

  // With no months in the rules, there is one for each season.
  bool has_months() const { return !rules().months.empty(); }
  const std::vector<MonthRules>& months() const { return tables_->months; }
  std::int64_t day_of(const Years::Year& year, MonthDay date) const;

  const std::vector<SeasonRules>& seasons() const { return tables_->seasons; }
  const std::vector<SeasonIndex>& season_indexes() const { return tables_->season_indexes; }
  const SeasonRules& operator[](SeasonIndex season) const { return seasons()[raw(season)]; }
  SeasonIndex season_after(SeasonIndex season) const;

  // Whether its seasons and its longest day are those of the southern hemisphere.
  bool is_southern() const { return rules().hemisphere == Hemisphere::kSouth; }

  // In the other hemisphere it is the season that is halfway round the list.
  SeasonIndex local_season(SeasonIndex season, double latitude_deg) const {
    if ((latitude_deg < 0) == is_southern()) return season;
    return static_cast<SeasonIndex>((raw(season) + seasons().size() / 2) % seasons().size());
  }

  SeasonSpan season_at(GameTime time) const;
  SeasonSpan season(SeasonNumber number) const;
  SeasonSpan season_starting_in(std::int64_t year, SeasonIndex season) const;
  Interval season_span(GameTime time) const { return season_at(time).span; }

  // By id or name in any letter case; or else the first that is like the built-in season so named.
  std::optional<SeasonIndex> find_season(std::string_view typed) const;

  // The days that are in the week are numbered from 0. These count those before a day, and find
  // the day that has a number.
  std::int64_t week_days_before(std::int64_t day) const;
  std::int64_t day_of_week_day(std::int64_t number) const;

  const std::vector<Moon>& moons() const { return tables_->moons; }

  // How far through the year a moment is, counted from its longest day. It is from -1 to 1.
  double years_from_midsummer(GameTime time) const;

  Date date(GameTime time) const;

  bool operator==(const Calendar& other) const {
    return tables_ == other.tables_ || rules() == other.rules();
  }

 private:
  struct Tables {
    explicit Tables(CalendarRules given);

    CalendarRules rules;
    bool is_built_in;
    Years years;
    std::vector<SeasonRules> seasons;
    std::vector<SeasonIndex> season_indexes;
    std::vector<MonthRules> months;
    std::vector<Moon> moons;
    std::vector<PerYear> month_starts;   // as days of the year, and then the year's end
    std::vector<PerYear> week_starts;    // the same, counting only the days that are in the week
    std::vector<PerYear> season_starts;  // as days of the year
    std::array<double, 2> midsummer{};   // as a share of a common year, and of a leap year
    GameTime last_moment;
  };

  SeasonSpan season_on(const Years::Year& year, std::int64_t day) const;
  SeasonSpan season_of(const Years::Year& year, std::size_t index) const;
  MonthDay month_day_on(const Years::Year& year, std::int64_t day) const;

  std::shared_ptr<const Tables> tables_;
};

// Every number counts from 0.
struct Date {
  GameTime time;
  std::int64_t day = 0;
  std::int64_t year = 0;
  SeasonIndex season_index{};
  int day_of_season = 0;
  int hour = 0;
  int minute = 0;
  MonthDay month_day;
  std::optional<std::size_t> weekday;
  Calendar calendar;

  const SeasonRules& season() const { return calendar[season_index]; }
  std::int64_t shown_year() const { return year + calendar.rules().first_year; }
  const std::string& month_name() const {
    return calendar.has_months() ? calendar.months()[month_day.month].name : season().name;
  }
  // Empty for a day that is not in the week.
  std::string weekday_name() const { return weekday ? calendar.rules().weekdays[*weekday] : ""; }

  bool operator==(const Date&) const = default;
};

// The date as players at that latitude know it.
inline Date local_date(Date date, double latitude_deg) {
  date.season_index = date.calendar.local_season(date.season_index, latitude_deg);
  return date;
}

}  // namespace almanac::sky
