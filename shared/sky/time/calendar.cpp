#include "shared/sky/time/calendar.hpp"

#include <algorithm>

namespace almanac::sky {
namespace {

PerYear plus_days(PerYear sum, int common, int leap) {
  return {sum.common + common, sum.leap + leap};
}

// How many of `starts` are on or before a day of the year.
std::size_t count_begun(const std::vector<PerYear>& starts, bool is_leap, std::int64_t day) {
  std::size_t count = 0;
  for (const PerYear& start : starts) count += start.in(is_leap) <= day ? 1 : 0;
  return count;
}

// The middle of the first summer, or else half a year from the middle of the first winter.
double usual_midsummer(const std::vector<SeasonRules>& seasons, const std::vector<PerYear>& starts,
                       int days, bool is_leap) {
  for (const Season like : {Season::kSummer, Season::kWinter}) {
    const auto index = static_cast<std::size_t>(
        std::ranges::find(seasons, like, &SeasonRules::like) - seasons.begin());
    if (index == seasons.size()) continue;
    const int end =
        index + 1 < starts.size() ? starts[index + 1].in(is_leap) : starts[0].in(is_leap) + days;
    const int twice = starts[index].in(is_leap) + end + (like == Season::kWinter ? days : 0);
    return twice % (2 * days) / (2.0 * days);
  }
  return 0.5;
}

}  // namespace

Calendar::Tables::Tables(CalendarRules given)
    : rules(std::move(given)),
      is_built_in(rules == CalendarRules{.days_per_season = rules.days_per_season,
                                         .moon_cycle_days = rules.moon_cycle_days,
                                         .has_equal_moon_phases = rules.has_equal_moon_phases}),
      years(rules.leap_years, rules.first_year),
      seasons(seasons_of(rules)),
      months(rules.months),
      moons(rules.moons.value_or(std::vector{Moon{"moon", "Moon", Micro(rules.moon_cycle_days)}})),
      month_starts(1),
      week_starts(1) {
  for (Moon& moon : moons) moon.has_equal_phases = rules.has_equal_moon_phases;
  for (const SeasonRules& season : seasons) {
    if (season.days) months.push_back({season.name, *season.days, *season.days});
  }
  for (const MonthRules& month : months) {
    month_starts.push_back(plus_days(month_starts.back(), month.days, month.leap_days));
    week_starts.push_back(month.in_week ? plus_days(week_starts.back(), month.days, month.leap_days)
                                        : week_starts.back());
  }
  const auto day_of_year = [&](MonthDay date) {
    return plus_days(month_starts[date.month], date.day, date.day);
  };
  for (const SeasonRules& season : seasons) {
    season_indexes.push_back(static_cast<SeasonIndex>(season_starts.size()));
    season_starts.push_back(day_of_year(season.starts.value_or(MonthDay())));
  }
  for (const bool is_leap : {false, true}) {
    const int days = month_starts.back().in(is_leap);
    midsummer.at(is_leap ? 1 : 0) = rules.longest_day
                                        ? (day_of_year(*rules.longest_day).in(is_leap) + 0.5) / days
                                        : usual_midsummer(seasons, season_starts, days, is_leap);
  }
  last_moment = start_of_day(years[kMaxYears].sum_before(month_starts.back()));
}

Calendar::Calendar() {
  // Every default Date has this one, so it is shared with no count of references.
  static const auto* const kDefault = new Tables(CalendarRules());
  tables_ = std::shared_ptr<const Tables>(std::shared_ptr<const Tables>(), kDefault);
}

Calendar::Calendar(int days_per_season) : Calendar(CalendarRules{days_per_season}) {}

Calendar::Calendar(CalendarRules rules)
    : tables_(std::make_shared<const Tables>(std::move(rules))) {}

int Calendar::days_per_season() const { return std::max(1, (days_per_year().common + 2) / 4); }

GameDuration Calendar::longest_year() const {
  return std::max(days_per_year().common, days_per_year().leap) * kDay;
}

GameTime Calendar::start_of_year(std::int64_t year) const {
  return start_of_day(years()[year].sum_before(days_per_year()));
}

Interval Calendar::year_span(GameTime time) const {
  const auto year = year_on(whole(time, kDay));
  const GameTime start = start_of_day(year.sum_before(days_per_year()));
  return {start, start + days_per_year().in(year.is_leap) * kDay};
}

GameTime Calendar::years_after(GameTime time, std::int64_t count) const {
  const std::int64_t day = floor_div(ms(time), kDay.count());
  const auto from = year_on(day);
  const auto to = years()[from.number + count];
  MonthDay date = month_day_on(from, day);
  date.day = std::min(date.day, months()[date.month].length(to.is_leap) - 1);
  return time + (day_of(to, date) - day) * kDay;
}

std::int64_t Calendar::day_of(const Years::Year& year, MonthDay date) const {
  return year.sum_before(days_per_year()) + tables_->month_starts[date.month].in(year.is_leap) +
         date.day;
}

MonthDay Calendar::month_day_on(const Years::Year& year, std::int64_t day) const {
  const auto of_year = static_cast<int>(day - year.sum_before(days_per_year()));
  const auto month = count_begun(tables_->month_starts, year.is_leap, of_year) - 1;
  return {month, of_year - tables_->month_starts[month].in(year.is_leap)};
}

SeasonIndex Calendar::season_after(SeasonIndex season) const {
  return static_cast<SeasonIndex>((raw(season) + 1U) % seasons().size());
}

SeasonSpan Calendar::season_of(const Years::Year& year, std::size_t index) const {
  const auto& starts = tables_->season_starts;
  const std::int64_t first = year.sum_before(days_per_year());
  const int end = index + 1 < starts.size() ? starts[index + 1].in(year.is_leap)
                                            : days_per_year().in(year.is_leap) +
                                                  starts[0].in(years()[year.number + 1].is_leap);
  const int begun_before_day_0 = starts[0].in(years()[0].is_leap) > 0 ? 1 : 0;
  return {
      SeasonNumber{year.number * std::ssize(starts) + static_cast<int>(index) + begun_before_day_0},
      static_cast<SeasonIndex>(index),
      {start_of_day(first + starts[index].in(year.is_leap)), start_of_day(first + end)}};
}

SeasonSpan Calendar::season_on(const Years::Year& year, std::int64_t day) const {
  const auto begun =
      count_begun(tables_->season_starts, year.is_leap, day - year.sum_before(days_per_year()));
  return begun > 0 ? season_of(year, begun - 1)
                   : season_of(years()[year.number - 1], seasons().size() - 1);
}

SeasonSpan Calendar::season_at(GameTime time) const {
  const std::int64_t day = floor_div(ms(time), kDay.count());
  return season_on(year_on(day), day);
}

SeasonSpan Calendar::season(SeasonNumber number) const {
  const std::int64_t place = raw(number) - raw(season_of(years()[0], 0).number);
  return season_of(years()[floor_div(place, std::ssize(seasons()))],
                   static_cast<std::size_t>(floor_mod(place, std::ssize(seasons()))));
}

SeasonSpan Calendar::season_starting_in(std::int64_t year, SeasonIndex season) const {
  return season_of(years()[year], raw(season));
}

std::optional<SeasonIndex> Calendar::find_season(std::string_view typed) const {
  const auto key = name_key(typed);
  for (const auto spelling : {&SeasonRules::id, &SeasonRules::name}) {
    for (const SeasonIndex season : season_indexes()) {
      if (name_key((*this)[season].*spelling) == key) return season;
    }
  }
  for (const SeasonIndex season : season_indexes()) {
    if (name((*this)[season].like) == canonical_name(typed)) return season;
  }
  return std::nullopt;
}

std::int64_t Calendar::week_days_before(std::int64_t day) const {
  const auto year = year_on(day);
  const auto [month, of_month] = month_day_on(year, day);
  const auto& starts = tables_->week_starts;
  return year.sum_before(starts.back()) + starts[month].in(year.is_leap) +
         (months()[month].in_week ? of_month : 0);
}

std::int64_t Calendar::day_of_week_day(std::int64_t number) const {
  const auto& starts = tables_->week_starts;
  const auto year = years().holding(number, starts.back());
  const auto of_year = static_cast<int>(number - year.sum_before(starts.back()));
  const auto month = count_begun(starts, year.is_leap, of_year) - 1;
  return day_of(year, {month, of_year - starts[month].in(year.is_leap)});
}

double Calendar::years_from_midsummer(GameTime time) const {
  const Interval year = year_span(time);
  const bool is_leap = year_on(whole(time, kDay)).is_leap;
  return year.share_at(time) - tables_->midsummer[is_leap ? 1 : 0];
}

Date Calendar::date(GameTime time) const {
  const std::int64_t day = whole(time, kDay);
  const auto year = year_on(day);
  const SeasonSpan season = season_on(year, day);
  Date date{.time = time,
            .day = day,
            .year = year.number,
            .season_index = season.index,
            .day_of_season = static_cast<int>(day - whole(season.span.start, kDay)),
            .hour = static_cast<int>(into(time, kDay) / kHour),
            .minute = static_cast<int>(into(time, kHour) / kMinute),
            .month_day = month_day_on(year, day),
            .calendar = *this};
  if (!rules().weekdays.empty() && months()[date.month_day.month].in_week)
    date.weekday =
        floor_mod(week_days_before(day) + static_cast<std::int64_t>(rules().first_weekday),
                  std::ssize(rules().weekdays));
  return date;
}

}  // namespace almanac::sky
