#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "shared/sky/time/time_text.hpp"
#include "tests/support/made_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
namespace chrono = std::chrono;

sky::Calendar calendar_of(std::string_view preset) {
  return must(config::load_preset(preset)).clock.calendar;
}

TEST(Calendar, EarthsIsTheStandardLibrarysGregorianFor10000Years) {
  const sky::Calendar earth = calendar_of("earth");
  const chrono::sys_days first = 2024y / 1 / 1;
  for (auto today = first; today < chrono::sys_days(12'024y / 1 / 1); today += chrono::days(1)) {
    const chrono::year_month_day wanted(today);
    const sky::Date date = earth.date(start_of_day((today - first).count()));
    if (date.shown_year() == int{wanted.year()} &&
        date.month_day.month + 1 == unsigned{wanted.month()} &&
        date.month_day.day + 1U == unsigned{wanted.day()} &&
        date.weekday == chrono::weekday(today).iso_encoding() - 1)
      continue;
    FAIL() << format_day(date) << " is day " << (today - first).count();
  }
}

// The times are the US Naval Observatory's, in UTC, from the first new moon of each year on.
TEST(Moon, EarthsIsWithinADayOfThePublishedPhases) {
  const std::pair<int, std::string> published[] = {
      {2030,
       "01-04T02:49 01-19T15:54 02-02T16:07 02-18T06:20 03-04T06:34 03-19T17:56 04-02T22:02 "
       "04-18T03:20 "
       "05-02T14:12 05-17T11:19 06-01T06:21 06-15T18:41 06-30T21:34 07-15T02:12 07-30T11:11 "
       "08-13T10:44 "
       "08-28T23:07 09-11T21:18 09-27T09:54 10-11T10:47 10-26T20:17 11-10T03:30 11-25T06:46 "
       "12-09T22:40 "},
      {2100,
       "01-10T12:57 01-26T02:51 02-09T04:56 02-24T14:53 03-10T22:30 03-26T01:06 04-09T16:18 "
       "04-24T09:45 "
       "05-09T08:55 05-23T17:27 06-07T23:33 06-22T01:13 07-07T12:08 07-21T10:14 08-05T23:03 "
       "08-19T21:31 "
       "09-04T08:51 09-18T11:33 10-03T18:04 10-18T04:07 11-02T03:16 11-16T22:20 12-01T13:02 "
       "12-16T17:01 "}};
  const auto clock = must(config::load_preset("earth")).clock;
  const sky::Moon& moon = clock.calendar.moons().at(0);
  double worst_hours = 0;
  for (const auto& [year, times] : published) {
    for (std::size_t i = 0; i < times.size() / 12; ++i) {
      const auto instant = fmt::format("{}-{}Z", year, times.substr(12 * i, 11));
      const GameTime time = anchored_time(clock, must(sky::parse_instant(instant)));
      const auto phase = i % 2 == 0 ? sky::MoonPhase::kNew : sky::MoonPhase::kFull;
      const double off = std::remainder(moon.age_at(time) - (i % 2 == 0 ? 0 : 0.5), 1);
      worst_hours = std::max(worst_hours, std::abs(off) * moon.cycle_days.value() * 24);
      const auto today = whole(time, kDay);
      EXPECT_LE(std::abs(moon.day_of(moon.cycle_on(today + 3), phase) - today), 1) << instant;
    }
  }
  EXPECT_LT(worst_hours, 24);
  std::cout << "The largest difference is " << worst_hours << " hours\n";
}

// Counts through the rules one day at a time, as a person with a pencil would.
RC_GTEST_PROP(Calendar, AnyDateIsWhatCountingDaysGives, (std::uint64_t seed)) {
  Chance chance(seed);
  const sky::Calendar calendar = made_world(seed, chance).clock.calendar;
  const sky::CalendarRules& rules = calendar.rules();
  std::int64_t today = 0;
  std::size_t week_days = 0;
  sky::Date yesterday = calendar.date(kFirstMoment);
  for (int year = 0; year < 30; ++year) {
    bool is_leap = false;
    for (const int every : rules.leap_years) is_leap ^= (rules.first_year + year) % every == 0;
    RC_ASSERT(calendar.start_of_year(year) == start_of_day(today));
    for (sky::MonthDay date; date.month < calendar.months().size(); ++date.month) {
      const sky::MonthRules& month = calendar.months()[date.month];
      for (date.day = 0; date.day < month.length(is_leap); ++date.day, ++today) {
        const sky::Date found = calendar.date(start_of_day(today) + 5h);
        RC_ASSERT(found.year == year && found.month_day == date);
        const bool has_weekday = month.in_week && !rules.weekdays.empty();
        RC_ASSERT(found.weekday == (has_weekday ? std::optional(week_days++ % rules.weekdays.size())
                                                : std::nullopt));
        const bool opens =
            std::ranges::count(calendar.seasons(), date, &sky::SeasonRules::starts) > 0;
        RC_ASSERT(opens == (found.day_of_season == 0));
        RC_ASSERT(
            (opens ? found.season().starts == date : found.season_index == yesterday.season_index));
        const auto season = calendar.season_at(found.time);
        RC_ASSERT(raw(season.number) ==
                  (today == 0 ? 0 : raw(calendar.season_at(yesterday.time).number) + opens));
        RC_ASSERT(calendar.season(season.number).span == season.span &&
                  season.span.contains(found.time));
        yesterday = found;
      }
    }
  }
}

RC_GTEST_PROP(Calendar, AnyDateAsItIsShownReadsBack, (std::uint64_t seed)) {
  Chance chance(seed);
  const sky::Calendar calendar = made_world(seed, chance).clock.calendar;
  const GameTime time =
      kFirstMoment + chance.below(ms(calendar.last_moment()) / kMinute.count()) * kMinute;
  RC_ASSERT(ms(must(sky::parse_moment(format_date(calendar.date(time)), {calendar}))) == ms(time));
}

RC_GTEST_PROP(Moon, CountsItsChangesAndHasEachPhaseOnItsDay, (std::uint64_t seed)) {
  Chance chance(seed);
  const sky::Moon moon{
      .cycle_days = sky::Micro(2 + static_cast<double>(chance.below(4'000)) / 100),
      .new_on_day = sky::Micro(static_cast<double>(chance.below(4'000) - 2'000) / 100)};
  const auto first = chance.one_in(2) ? 0 : chance.below(4'000'000'000);
  std::int64_t changes = 0;
  for (auto today = first + 1; today < first + 100; ++today) {
    changes += moon.phase_at(start_of_day(today)) != moon.phase_at(start_of_day(today - 1)) ? 1 : 0;
    RC_ASSERT(moon.changes(start_of_day(first), start_of_day(today)) == changes);
  }
  for (const auto phase : sky::kAll<sky::MoonPhase>) {
    if (!moon.has_every_phase() && raw(phase) % 4 != 0) continue;
    RC_ASSERT(moon.phase_at(start_of_day(moon.day_of(moon.cycle_on(first) + 1, phase))) == phase);
  }
}

TEST(TypedTime, ReadsDatesOfAWorldsOwnCalendar) {
  const sky::Calendar isles = calendar_of("archipelago");
  const sky::Calendar earth = calendar_of("earth");
  const auto read = [](const sky::Calendar& calendar, const char* typed) {
    const auto moment = sky::parse_moment(typed, {calendar, day(52) + 8h});
    return moment ? format_date(calendar.date(*moment)) : moment.error().message;
  };
  const std::pair<const char*, const char*> on_the_isles[] = {
      {"Reaping 10", "Rest, Reaping 10, 1490, 00:00"},
      {"reaping 8 7pm", "Gale, Reaping 8, 1490, 19:00"},
      {"Reaping 8 at dawn", "Gale, Reaping 8, 1491, 06:00"},
      {"Reaping 10, 1492 18:00", "Rest, Reaping 10, 1492, 18:00"},
      {"10 REAPING 1491", "Rest, Reaping 10, 1491, 00:00"},
      {"Lantern Night", "Lantern Night 1, 1492, 00:00"},
      {"wet:12", "Tide, Firstrain 17, 1491, 00:00"},
      {"The Rains", "Ember, Firstrain 6, 1491, 00:00"},
      {"spring", "Ember, Firstrain 6, 1491, 00:00"},
      {"dry:75", "Rest, Firstrain 5, 1491, 00:00"},
      {"Tide", "Tide, Reaping 12, 1490, 00:00"},
      {"full moon", "Gale, Highsun 3, 1490, 00:00"},
      {"cinder:full 6 pm", "Stone, Reaping 9, 1490, 18:00"},
      {"+3y", "Gale, Reaping 8, 1493, 08:00"},
      {"999999y", "Ember, Firstrain 1, 1001489, 00:00"},
      {"Reaping 21", "'Reaping 21' never occurs: the days of Reaping run from 1 to 20"},
      {"Lantern Night 1, 1491",
       "'Lantern Night 1, 1491' never occurs: Lantern Night has 0 days in 1491"},
      {"Reaping 1, 1489", "that moment is before the world's first day: its year is 1489"},
      {"Reaping 10th", "'Reaping 10th' has '10th' for its day; write a plain number"},
      {"Tide, Reaping 10, 1490",
       "'Tide, Reaping 10, 1490' has the wrong weekday for Rest, Reaping 10, 1490"},
      {"Reaping 10 25:00", "'25:00' is not a time of day from 00:00 to 23:59, or such as 7pm"},
      {"Reeping 10",
       "'Reeping 10' is not a moment such as 45d15h, +6h, 06:00 or Firstrain 12; did you mean "
       "'Reaping'?"}};
  for (const auto& [typed, wanted] : on_the_isles) EXPECT_EQ(read(isles, typed), wanted) << typed;
  EXPECT_EQ(read(earth, "Sat, Dec 26, 2026"), "Saturday, December 26, 2026, 00:00");
  EXPECT_EQ(read(earth, "Feb 29"), "Thursday, February 29, 2024, 00:00");
  EXPECT_EQ(read(earth, "fall"), "Sunday, September 1, 2024, 00:00");
}

TEST(TypedTime, NeverDropsASign) {
  const sky::Calendar isles = calendar_of("archipelago");
  const auto read = [&](const char* typed) { return sky::parse_moment(typed, {isles, day(52)}); };
  for (const auto* typed :
       {"Reaping 10, -1492 18:00", "Reaping 10,-1492", "Reaping 10-1492", "Reaping -10", "dry:-3",
        "dry 15, year -1492", "dry 15,year-1492", "10 Reaping -1492", "Reaping--10"})
    EXPECT_THAT(message_of(read(typed)), testing::HasSubstr("minus sign")) << typed;
  for (const auto* typed : {"Reaping 10 -18:00", "Reaping +10", "Reaping 10, +1492", "Reaping −10",
                            "Reaping －10", "-10 Reaping", "Tide -1", "Reaping 10.5"})
    EXPECT_EQ(reason_of(read(typed)), "bad_time") << typed;
  for (const auto* typed : {"10-Reaping-1492", "Reaping-10, 1492"})
    EXPECT_EQ(must(read(typed)), must(read("Reaping 10, 1492"))) << typed;
  EXPECT_EQ(must(read("full-moon")), must(read("full moon")));
}

TEST(TypedTime, TakesTheHyphensOfANameForNoSign) {
  const std::string calendar = R"(
    [calendar]
    months = [{ name = "Go-Slow", days = 9 }, { name = "Go-Slow - Late", days = 9 }]
    seasons = [{ id = "summer", starts = "Go-Slow - Late 2" }]
  )";
  EXPECT_EQ(must(sky::parse_moment("Go-Slow - Late 3", {settings_of(calendar).clock.calendar})),
            day(11));
  for (const auto* key : {"longest_day = 'Go-Slow -3'", "[[events]]\nid = 'e'\non = 'Go-Slow -3'"})
    EXPECT_THAT(message_of(config::read_world(calendar + key, "file")),
                testing::HasSubstr("minus sign"));
}

TEST(Sun, IsHighestOnTheLongestDay) {
  const sky::Calendar earth = calendar_of("earth");
  for (const int year : {0, 1}) {
    const auto height = [&](int of_year) {
      return sun_at(earth.start_of_year(year) + of_year * kDay + 12h, earth, 50).elevation_deg;
    };
    int best = 0;
    for (int day = 1; day < 365; ++day) best = height(day) > height(best) ? day : best;
    EXPECT_EQ(format_month_day(earth.date(earth.start_of_year(year) + best * kDay)), "June 21");
  }
}

}  // namespace
}  // namespace almanac::test
