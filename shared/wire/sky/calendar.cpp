#include "shared/wire/sky/calendar.hpp"

#include <algorithm>

#include "shared/sky/time/time_text.hpp"
#include "shared/wire/sky/enums.hpp"

namespace almanac::wire {
namespace {

v1::DayOfYear encode_day(sky::MonthDay date) {
  v1::DayOfYear out;
  out.set_month_index(static_cast<int>(date.month));
  out.set_day(date.day + 1);
  return out;
}

sky::MonthDay decode_day(const v1::DayOfYear& date) {
  return {static_cast<std::size_t>(date.month_index()), std::max(date.day(), 0) - 1};
}

sky::Micro decode_days(double days) { return sky::Micro(std::abs(days) <= 1e6 ? days : 0); }

}  // namespace

v1::Time encode(const sky::Date& date) {
  v1::Time out;
  out.set_game_ms(ms(date.time));
  out.set_day(date.day);
  out.set_year(date.year);
  out.set_season(encode(date.season().like));
  out.set_day_of_season(date.day_of_season);
  out.set_hour(date.hour);
  out.set_minute(date.minute);
  out.set_season_id(date.season().id);
  v1::Date& shown = *out.mutable_date();
  shown.set_year(date.shown_year());
  shown.set_month(date.month_name());
  shown.set_day(date.month_day.day + 1);
  if (date.weekday) shown.set_weekday(date.weekday_name());
  shown.set_text(format_day(date));
  return out;
}

std::string format_time(const v1::Time& time) {
  return fmt::format("{}, {}", text::printable(time.date().text()),
                     sky::format_time_of_day(into(game_time(time.game_ms()), kDay)));
}

v1::Calendar encode(const sky::Calendar& calendar) {
  const sky::CalendarRules& rules = calendar.rules();
  v1::Calendar out;
  out.set_first_year(rules.first_year);
  out.mutable_weekdays()->Add(rules.weekdays.begin(), rules.weekdays.end());
  out.mutable_leap_years()->Add(rules.leap_years.begin(), rules.leap_years.end());
  for (const sky::MonthRules& month : rules.months) {
    auto& added = *out.add_months();
    added.set_name(month.name);
    added.set_days(month.days);
    added.set_leap_days(month.leap_days);
    added.set_in_week(month.in_week);
  }
  for (const sky::SeasonRules& season : calendar.seasons()) {
    auto& added = *out.add_seasons();
    added.set_id(season.id);
    added.set_name(season.name);
    added.set_like(encode(season.like));
    *added.mutable_starts() = encode_day(season.starts.value_or(sky::MonthDay()));
    added.set_days(season.days.value_or(0));
  }
  for (const sky::Moon& moon : calendar.moons()) {
    auto& added = *out.add_moons();
    added.set_id(moon.id);
    added.set_name(moon.name);
    added.set_cycle_days(moon.cycle_days.value());
    added.set_new_on_day(moon.new_on_day.value());
    if (moon.colour) added.set_colour(format_rgb(*moon.colour));
  }
  if (rules.longest_day) *out.mutable_longest_day() = encode_day(*rules.longest_day);
  out.set_first_weekday(static_cast<int>(rules.first_weekday));
  out.set_era(rules.era);
  out.set_is_southern(calendar.is_southern());
  return out;
}

std::optional<sky::Calendar> decode(const v1::Calendar& calendar) {
  sky::CalendarRules rules{
      .first_year = std::clamp(calendar.first_year(), 0, sky::kMaxYears),
      .leap_years = {calendar.leap_years().begin(), calendar.leap_years().end()},
      .moons = std::vector<sky::Moon>()};
  for (const auto& weekday : calendar.weekdays())
    rules.weekdays.push_back(text::printable(weekday));
  for (const auto& month : calendar.months())
    rules.months.push_back(
        {text::printable(month.name()), month.days(), month.leap_days(), month.in_week()});
  for (const auto& season : calendar.seasons()) {
    auto& added = rules.seasons.emplace_back(
        sky::SeasonRules{text::printable(season.id()), text::printable(season.name()),
                         decode_or_default<sky::Season>(season.like())});
    if (rules.months.empty()) {
      added.days = season.days();
    } else {
      added.starts = decode_day(season.starts());
    }
  }
  for (const auto& moon : calendar.moons()) {
    rules.moons->push_back({text::printable(moon.id()), text::printable(moon.name()),
                            decode_days(moon.cycle_days()), decode_days(moon.new_on_day()),
                            sky::parse_rgb(moon.colour())});
  }
  if (calendar.has_longest_day()) rules.longest_day = decode_day(calendar.longest_day());
  if (!rules.weekdays.empty())
    rules.first_weekday =
        static_cast<std::size_t>(calendar.first_weekday()) % rules.weekdays.size();
  rules.era = text::printable(calendar.era());
  if (calendar.is_southern()) rules.hemisphere = sky::Hemisphere::kSouth;
  if (rules.seasons.empty() || find_fault(rules)) return std::nullopt;
  return sky::Calendar(std::move(rules));
}

sky::Calendar built_in_calendar(int days_per_season, int moon_cycle_days) {
  const sky::CalendarRules rules{std::clamp(days_per_season, 1, sky::kMaxDaysPerSeason),
                                 std::clamp(moon_cycle_days, 2, sky::kMaxDaysPerYear)};
  // Every frame of a stream asks for the same one.
  thread_local sky::Calendar latest;
  if (latest.rules() != rules) latest = sky::Calendar(rules);
  return latest;
}

}  // namespace almanac::wire
