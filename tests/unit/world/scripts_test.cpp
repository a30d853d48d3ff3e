// Weather that a world file scripts, and the days that an event can be on.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "shared/sky/replica/replica.hpp"
#include "shared/sky/replica/timeline_writer.hpp"
#include "shared/sky/time/date_text.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

config::Settings long_night(int celsius) {
  return settings_of(fmt::format(R"(
    [[events]]
    id = "the_long_night"
    on = "Winter 3, year 2"
    game_hour = 18
    weather = [
      {{ zone = "all", kind = "cloudy", for = "6h" }},
      {{ zone = "all", kind = "blizzard", for = "2d", temperature_c = {}, wind_mps = 20, wind_from_deg = 0 }},
      {{ zone = "sunscar", kind = "fog", for = "1h", after = "1h" }},
    ])",
                                 celsius));
}

const GameTime kDusk = day(120 + 92) + 18h;

TEST(Scripts, RunOnceStepByStepWithTheFiguresThatTheyGive) {
  TestWorld world(long_night(-25));
  const std::string bytes = sky::TimelineWriter("id", Seed{1}, world.view().timeline, {}).whole();
  const auto replica = must(sky::Replica::load(bytes));
  for (const sky::Timeline* timeline : {world.view().timeline.get(), &replica.timeline()}) {
    EXPECT_FALSE(sky_of(*timeline, "default", kDusk - kInstant).weather.event);
    EXPECT_EQ(sky_of(*timeline, "default", kDusk + 90min).weather.state(), sky::State::kCloudy);
    EXPECT_EQ(sky_of(*timeline, "sunscar", kDusk + 90min).weather.state(), sky::State::kFog);
    const sky::Sky night = sky_of(*timeline, "sunscar", kDusk + 30h);
    EXPECT_EQ(night.weather.look(), sky::Look::kBlizzard);
    EXPECT_EQ(night.temperature_c, -25);
    EXPECT_EQ(night.wind, (sky::Wind{0, 20}));
    EXPECT_GT(night.snow_depth_cm, 5);
    for (const GameDuration later : {54h + 0h, 120 * 24h, -120 * 24h})
      EXPECT_FALSE(sky_of(*timeline, "default", kDusk + later).weather.event);
  }
  world.set(kDusk - 1h);
  world.advance(2h);
  world.set(world.now() + 900 * kDay);
  EXPECT_EQ(world.events(sky::EventKind::kScheduled).size(), 1);
}

TEST(Scripts, ChangeOnlyTheFutureWhenTheyAreEdited) {
  TestWorld world(long_night(-25));
  world.set(kDusk + 20h);
  world.reload(long_night(30));
  world.advance(1h);
  world.restart();
  EXPECT_EQ(world.sky("default", kDusk + 20h).temperature_c, -25);
  EXPECT_EQ(world.sky("default", kDusk + 20h + 15min).temperature_c, 2.5);
  EXPECT_EQ(world.sky().temperature_c, 30);
  EXPECT_EQ(world.events(sky::EventKind::kBand).back().name, "hot");
}

sky::Calendar earth_with(std::string_view more) {
  std::string toml = fmt::format(
      "[calendar]\nfirst_year = 2020\nleap_years = [4, 100, 400]\n{}\n"
      "weekdays = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', "
      "'Sunday']\nmonths = [",
      more);
  for (int i = 0;
       const char* name : {"January", "February", "March", "April", "May", "June", "July", "August",
                           "September", "October", "November", "December"}) {
    const std::chrono::month month(static_cast<unsigned>(++i));
    toml += fmt::format("{{ name = '{}', days = {}, leap_days = {} }},", name,
                        unsigned{(2021y / month / std::chrono::last).day()},
                        unsigned{(2020y / month / std::chrono::last).day()});
  }
  return settings_of(write_world(settings_of(toml + "]"))).clock.calendar;
}

RC_GTEST_PROP(EventDays, AgreeWithTheStandardLibrarysCalendar, (std::uint64_t seed)) {
  namespace chrono = std::chrono;
  const sky::Calendar calendar = earth_with("known_date = 'Sunday, July 20, 1969'");
  const chrono::year_month month = 2020y / 1 + chrono::months(seed % 6'000);
  const auto number_of = [](chrono::sys_days date) {
    return (date - chrono::sys_days(2020y / 1 / 1)).count();
  };
  const auto is_next = [&](std::string_view typed, chrono::sys_days expected,
                           chrono::sys_days from) {
    const auto rule = must(parse_day_rule(typed, calendar));
    const auto number = latest_window(rule, calendar, number_of(from) - 1) + 1;
    return window_of(rule, calendar, number).first == number_of(expected) &&
           latest_window(rule, calendar, number_of(expected)) == number;
  };
  RC_ASSERT(is_next("last Friday", month / chrono::Friday[chrono::last], month / 1));
  RC_ASSERT(is_next("Saturday", month / chrono::Saturday[1], month / 1));
  RC_ASSERT(is_next("Second Tuesday of May", month.year() / 5 / chrono::Tuesday[2],
                    month.year() / 1 / 1));
  RC_ASSERT(is_next("15th of every month", month / 15, month / 1));
  RC_ASSERT(is_next("last day of the month", month / chrono::last, month / 1));
  RC_ASSERT(is_next("day 31 of each month",
                    (month / 31).ok() ? month / 31 : (month + chrono::months(1)) / 31, month / 1));
  const chrono::sys_days first = month / 1;
  RC_ASSERT(is_next("every 3 days", first + chrono::days((3 - number_of(first) % 3) % 3), first));
}

TEST(EventDays, ThatNeverOccurAreRefusedWithTheCause) {
  const sky::Calendar calendar = earth_with("");
  const auto problem = [&](std::string_view typed) {
    return message_of(parse_day_rule(typed, calendar));
  };
  EXPECT_THAT(problem("February 29, 2027"),
              HasSubstr("never occurs: February has 28 days in 2027"));
  EXPECT_THAT(problem("May 4, 2019"), HasSubstr("before the world's first day"));
  EXPECT_THAT(problem("32nd of every month"), HasSubstr("never occurs"));
  EXPECT_THAT(problem("sixth Friday"), HasSubstr("never occurs"));
  EXPECT_THAT(problem("fifth Friday of May"), HasSubstr("only in some years"));
  EXPECT_THAT(problem("every 0 days"), HasSubstr("from 1 to"));
}

TEST(Calendar, NamesItsEraAndReadsItBack) {
  const sky::Calendar calendar = earth_with("era = 'DR'\nknown_date = 'Monday, January 4, 2027'");
  EXPECT_EQ(format_date(calendar.date(day(0))), "Wednesday, January 1, 2020 DR, 00:00");
  EXPECT_EQ(parse_date(format_date(calendar.date(day(900.5))), calendar, {}), day(900.5));
}

}  // namespace
}  // namespace almanac::test
