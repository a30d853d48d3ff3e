#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "shared/sky/time/moon.hpp"
#include "shared/sky/time/time_text.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using sky::MoonPhase;

const sky::TimeContext kNow{.now = kFirstMoment + 10 * kDay + 8h, .game_ms_per_second = 60'000};

TEST(Calendar, CountsEverythingFromZero) {
  const auto date = sky::Calendar{25}.date(day(100 + 25 + 14) + 15h + 7min);
  EXPECT_EQ(std::tuple(date.year, date.season().like, date.day, date.day_of_season, date.hour,
                       date.minute),
            std::tuple(1, sky::Season::kSummer, 139, 14, 15, 7));
  EXPECT_EQ(sky::format_date(date), "Summer 15, year 2, 15:07");
}

MoonPhase phase_of(GameTime time, int cycle_days) {
  return sky::Moon{.cycle_days = sky::Micro(cycle_days)}.phase_at(time);
}

TEST(Moon, IsNewOnDayZeroAndFullOnTheMiddleDayOfAnyCycle) {
  for (int cycle = 2; cycle <= 60; ++cycle) {
    const int middle = cycle / 2;
    EXPECT_EQ(phase_of(day(3 * cycle), cycle), MoonPhase::kNew) << cycle;
    EXPECT_EQ(phase_of(day(3 * cycle + middle) + 23h, cycle), MoonPhase::kFull) << cycle;
  }
  for (int i = 0; i < 8; ++i) EXPECT_EQ(phase_of(day(i), 8), sky::kAll<MoonPhase>[i]);
}

TEST(TypedTime, ReadsDurations) {
  const std::pair<const char*, GameDuration> cases[] = {
      {"90m", 90min},      {"1d12h", 36h},  {" 1D 12H ", 36h},  {"1.5h", 90min},
      {"0.1s", 100ms},     {"2 days", 48h}, {"1y", 120 * kDay}, {"+6h", 6h},
      {"real:48h", 2880h}, {"0", 0h},       {"250ms", 250ms}};
  for (const auto& [typed, length] : cases)
    EXPECT_EQ(must(parse_duration(typed, kNow)), length) << typed;
}

TEST(TypedTime, ReadsMoments) {
  const std::pair<const char*, GameTime> cases[] = {{"45d15h", day(45) + 15h},
                                                    {"+6h", day(10) + 14h},
                                                    {"-2d", day(8) + 8h},
                                                    {"06:00", day(11) + 6h},
                                                    {"8:00", day(11) + 8h},
                                                    {"Dawn", day(11) + 6h},
                                                    {"noon", day(10) + 12h},
                                                    {"dusk", day(10) + 18h},
                                                    {"midnight", day(11)},
                                                    {"WINTER", day(90)},
                                                    {"winter:12", day(101)},
                                                    {"fall", day(60)},
                                                    {"spring", day(120)},
                                                    {"spring:12", day(11)},
                                                    {"now", kNow.now},
                                                    {"+real:1m", day(10) + 9h},
                                                    {"7pm", day(10) + 19h},
                                                    {"12 AM", day(11)},
                                                    {"7:30 am", day(11) + 450min},
                                                    {"Summer 15, year 2, 15:07", day(164) + 907min},
                                                    {"full moon", day(12)}};
  for (const auto& [typed, moment] : cases)
    EXPECT_EQ(must(parse_moment(typed, kNow)), moment) << typed;
}

TEST(TypedTime, RefusesWhatItCannotReadAndSaysWhy) {
  for (const auto* typed : {"", "6", "h", "6x", "1..5h", "24:00", "6:5", "winter:0", "winter:31",
                            "-11d", "1e3h", "+-1h", "13pm", "0am", "winter:2..5"}) {
    EXPECT_EQ(reason_of(parse_moment(typed, kNow)), "bad_time") << typed;
  }
  for (const auto* typed :
       {"1000001y", "+1000000y", "99999999999999999999999999d", "real:999999y"}) {
    EXPECT_EQ(reason_of(parse_moment(typed, kNow)), "over_limit") << typed;
  }
  EXPECT_THAT(message_of(parse_moment("wintr", kNow)), testing::HasSubstr("did you mean 'winter'"));
  EXPECT_EQ(reason_of(parse_duration("-1h", kNow)), "bad_time");
}

RC_GTEST_PROP(TypedTime, AFormattedDurationReadsBackExactly, (std::uint64_t seed)) {
  const auto length = Chance(seed).below(sky::Calendar().last_moment() - kFirstMoment);
  RC_ASSERT(must(sky::parse_duration(sky::format_duration(length), kNow)).count() ==
            length.count());
}

}  // namespace
}  // namespace almanac::test
