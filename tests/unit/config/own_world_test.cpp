#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "shared/climate/report/report.hpp"
#include "shared/climate/report/sample.hpp"
#include "tests/support/made_world.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kTwoMonths =
    "[calendar]\nmonths = [{ name = 'Thaw', days = 30 }, { name = 'Reaping', days = 29 }]\n";

TEST(OwnWorldFile, ABadOneGetsItsLineKeyAndCauseAndNothingElse) {
  const std::string months(kTwoMonths);
  const std::string event = months + "[[events]]\nid = 'e'\n";
  const std::pair<std::string, std::string> cases[] = {
      {"[calendar]\nmonths = [\n{ name = 'A', days = 9 },\n{ name = 'B', days = 0 }]\nlongest_day "
       "= 'A 2'",
       "w:4: calendar.months[1].days: 'B' has no days in any year"},
      {"[calendar]\nmonths = [{ name = 'A', days = 9, leap_days = 10 }]",
       "w:2: calendar.months[0].leap_days: 'A' has leap_days, but no year is a leap year"},
      {months + "leap_years = [4]", "w:3: calendar.leap_years: no month has leap_days"},
      {"[calendar]\nmonths = [{ name = 'A', days = 9, leap_days = 1 }]\nleap_years = [4, 10]",
       "w:3: calendar.leap_years: expected numbers from 2 to 10000, each a multiple"},
      {"[calendar]\nmonths = [{ name = 'A', days = 4000 }, { name = 'a', days = 1 }]",
       "w:2: calendar.months[1]: 'a' is used twice"},
      {"[calendar]\nmonths = [{ name = 'A', days = 4000 }, { name = 'B', days = 1 }]",
       "w:2: calendar.months: a year has 4001 days"},
      {months + "seasons = [\n{ id = 'a', starts = 'Reaping 2' },\n{ id = 'b', starts = 'Thaw 9' "
                "}]\n[biomes.x.a]",
       "w:5: calendar.seasons[1].starts: the seasons are out of order: 'b' does not start after "
       "'a'"},
      {months +
           "seasons = [{ id = 'a', starts = 'Reaping 30' }, { id = 'b', starts = 'Reaping 3' }]",
       "w:3: calendar.seasons[0].starts: 'Reaping 30' never occurs: the days of Reaping run from 1 "
       "to 29"},
      {months + "seasons = [{ id = 'a', days = 3 }]",
       "w:3: calendar.seasons[0].days: with months, give starts instead"},
      {"[calendar]\nseasons = [{ id = 'a', like = 'sprong' }]",
       "w:2: calendar.seasons[0].like: no season is called 'sprong'"},
      {"[calendar]\nseasons = [{ id = 'wet' }]\n[biomes.x.spring]",
       "w:3: biomes.x.spring: unknown key"},
      {"[calendar]\nmoons = [{ id = 'm', cycle_days = 1.5 }]",
       "w:2: calendar.moons[0].cycle_days: expected a number from 2"},
      {months + "[world_clock]\nstart = 'Thaw 31'",
       "w:4: world_clock.start: 'Thaw 31' never occurs"},
      {event + "local_time = 'Mon,Wed 20:00'\ntime_zone = 'UTC'",
       "w:5: events[0].local_time: 'Mon,Wed 20:00' has several"},
      {event + "on = 'Reaping 30'", "w:5: events[0].on: 'Reaping 30' never occurs"},
      {event + "on = 'spring:9..4'", "w:5: events[0].on: 'spring:9..4' never occurs"},
      {event + "on = 'Reeping 3'", "did you mean 'Reaping'?"},
      {event + "on = 'Thaw 3'\nutc_hour = 4",
       "w:5: events[0].on: this key is for the game's calendar"},
      {event + "on = 'Thaw 3'\nweather = { zone = 'all', kind = 'cleer', for = '1h' }",
       "w:6: events[0].weather.kind: no kind of weather is called 'cleer'; did you mean 'clear'?"},
      {event + "on = 'Thaw 3'\nweather = { zone = 'all', kind = 'fog', for = 'real:1h' }",
       "w:6: events[0].weather.for: an event on the game's clock lasts whole game minutes"},
      {"[weather.kinds.ash]\nlike = 'ash'",
       "w:2: weather.kinds.ash.like: 'ash' cannot be like itself"},
      {"[weather.kinds.rain]\nlike = 'rain'",
       "w:2: weather.kinds.rain.like: 'rain' is built in, and cannot be like itself"},
      {"[weather.kinds]\nash.like = 'snow'\nsoot.like = 'ash'",
       "w:3: weather.kinds.soot.like: 'soot' cannot be like 'ash'"},
      {"[weather.kinds.ash]\nlabel = 'A'", "w:1: weather.kinds.ash.like: this key is required"},
      {"[weather.kinds.ash]\nlike = 'snow'\ncolour = 'grey'",
       "w:3: weather.kinds.ash.colour: expected a colour"},
      {"[weather.kinds.ash]\nlike = 'snow'\nlabel = \"\\u001b[2J\"",
       "w:3: weather.kinds.ash.label: "},
      {"[weather.kinds.'=1']\nlike = 'snow'",
       "w:1: weather.kinds.=1: expected an id that starts with a letter"},
      {"[weather.kinds.ashfall]\nlike = 'snow'\n[biomes.b]\nweather_weights = { ashfal = 1 }",
       "w:4: biomes.b.weather_weights.ashfal: unknown key; did you mean 'ashfall'?"},
      {"[weather.kinds.ash]\nlike = 'fog'\n[biomes.b]\nweather_weights.ash = "
       "1\ntransitions.fog.ash = 1",
       "w:5: biomes.b.transitions: expected a row for ash"},
      {"world_clock = { night_scale = 2, anchor = 2026-01-01T00:00:00Z }",
       "w:1: world_clock.night_scale: an anchored clock"}};
  for (const auto& [toml, expected] : cases)
    EXPECT_THAT(message_of(config::read_world(toml, "w")),
                testing::AllOf(HasSubstr(expected), Not(HasSubstr("\n")), Not(HasSubstr("\x1b"))));
}

TEST(OwnWorldFile, AcceptsEachLimitAndRefusesOneMore) {
  const std::tuple<std::string, std::string, int> limits[] = {
      {"[weather.kinds]\n", "k{}.like = 'fog'\n", 64},
      {"[weather.kinds.rain.values]\n", "v{} = 1\n", 32},
      {"", "[[calendar.months]]\nname = 'm{}'\ndays = 4\n", 100},
      {"", "[[calendar.seasons]]\nid = 's{}'\n", 16},
      {"", "[[calendar.moons]]\nid = 'm{}'\ncycle_days = 4\n", 8},
      {"",
       "[[events]]\nid = 'e{}'\ngame_hour = 1\nweather = {{ zone = 'all', kind = 'fog', for = '1h' "
       "}}\n",
       100}};
  for (auto [toml, item, limit] : limits) {
    for (int i = 0; i < limit; ++i) toml += fmt::format(fmt::runtime(item), i);
    EXPECT_EQ(message_of(config::read_world(toml, "w")), "accepted");
    EXPECT_THAT(message_of(config::read_world(toml + fmt::format(fmt::runtime(item), limit), "w")),
                testing::EndsWith(fmt::format("the limit is {}", limit)));
  }
}

TEST(OwnWorldFile, AKindsFiguresMayStandInItsTableOrBesideTheStates) {
  EXPECT_EQ(settings_of(R"([weather.kinds]
    ash = { like = "snow", light = 0.5, heat_delta = 1, growth_mult = 2, colour = "#554444" }
    rain = { light = 0.2, heat_delta = 3 })"),
            settings_of(R"([weather]
    kinds.ash = { like = "Snow", color = "#544" }
    effects = { ASH.light = 0.5, rain.light = 0.2 }
    heat_delta = { ash = 1, rain = 3 }
    growth_mult.ash = 2)"));
}

TEST(OwnWorldFile, ASeasonTakesEveryDefaultFromItsLikeButNoMultipliers) {
  const auto world = settings_of(R"(
    calendar.seasons = [{ id = "dark", like = "winter", days = 9 }, { id = "fall" }]
    revels.food.fall = 7)");
  EXPECT_EQ(game_of(world).revels.food.values, (std::vector{15, 7}));
  EXPECT_EQ(world.sky.weather.season_heat.values.at(0).mid.value(), -1.15);
  EXPECT_EQ(world.sky.weather.season_weight_mult.values, std::vector<sky::Multipliers>(2));
  EXPECT_EQ(world.clock.calendar.seasons().at(1).like, sky::Season::kAutumn);
  EXPECT_EQ(world.clock.calendar.days_per_year().common, 39);
}

RC_GTEST_PROP(OwnWorldFile, WhatIsWrittenReadsBackEqualAndCanBeReportedOn, (std::uint64_t seed)) {
  Chance chance(seed);
  const auto world = made_world(seed, chance);
  RC_ASSERT(settings_of(config::write_world(world)) == world);
  const auto report = must(climate::make_report(world, {.years = 3}));
  for (const auto& climate : report.climates) {
    for (const auto& season : climate.seasons.values) {
      double share = 0;
      for (const auto& kind : season.kinds) share += kind.share;
      RC_ASSERT(std::abs(share - 1) < 1e-9);
    }
  }
}

TEST(OwnWorldFile, ItsLabelsStayTextInAPageAndACsv) {
  const auto world = settings_of(R"(
    weather.kinds.hot = { like = "fog", label = "<img src=x onerror=alert(1)>" }
    biomes.b.weather_weights.hot = 1
    [calendar]
    months = [{ name = '=HYPERLINK("x"), 1', days = 9 }]
    seasons = [{ id = "s", name = "</text><script>" }])");
  const auto report = must(climate::make_report(world, {.years = 1}));
  EXPECT_THAT(to_html(report), testing::AllOf(Not(HasSubstr("<img")), Not(HasSubstr("<script")),
                                              HasSubstr("&#60;img")));
  EXPECT_THAT(to_csv(report), HasSubstr(",kind_hot_share,"));
  std::ostringstream samples;
  must(climate::write_samples(world, Seed{1}, {"default", "0d", "1h", "1h"}, samples));
  EXPECT_THAT(samples.str(), HasSubstr(R"(,hot,s,s,"'=HYPERLINK(""x""), 1 1 1",)"));
}

}  // namespace
}  // namespace almanac::test
