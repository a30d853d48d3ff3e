#include "shared/sky/weather/roll.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>

#include "tests/support/made_world.hpp"

namespace almanac::test {
namespace {

using sky::kAll;
using sky::Period;
using sky::Season;
using sky::State;

using Shares = sky::Table<Season, sky::Table<State, double>>;

sky::SeasonRolls rolls_around(const sky::Zone& zone, Period period) {
  return {zone, interval_of(zone, period).start};
}

sky::Roll roll_in(const sky::Zone& zone, Period period) {
  return rolls_around(zone, period).roll_in(period);
}

// In percent. No spell that this counts is longer than a period, so none crosses a season.
Shares shares_over(const sky::Timeline& timeline, int years) {
  const sky::Zone& zone = timeline.rules_at({}).unzoned();
  const auto periods = raw(period_at(zone, kFirstMoment + years * zone.calendar->longest_year()));
  Shares shares;
  for (std::int64_t i = 0; i < periods; ++i) {
    const GameTime time = interval_of(zone, Period{i}).start;
    shares[timeline.calendar()[zone.season_at(time).index].like]
          [weather_at(timeline, zone, time).state()] += 400.0 / static_cast<double>(periods);
  }
  return shares;
}

TEST(Roll, WoodlandKeepsToItsTableOver2000Years) {
  using Row = sky::Table<State, double>;
  const Shares table{{Row{{40, 25, 25, 5, 0, 5, 0}}, Row{{60, 15, 10, 10, 0, 5, 0}},
                      Row{{40, 25, 20, 10, 5, 0, 0}}, Row{{30, 25, 10, 5, 25, 5, 0}}}};
  const auto woodland = must(config::load_world(source_path("config/woodland.toml")));
  double worst = 0;
  for (const std::uint64_t seed : {1, 2, 3}) {
    const auto shares = shares_over(timeline_of(woodland, seed), 2000);
    for (const Season season : kAll<Season>) {
      for (const State state : kAll<State>) {
        const double wanted = table[season][state];
        EXPECT_NEAR(shares[season][state], wanted, wanted == 0 ? 0 : 2)
            << name(season) << " " << name(state) << ", seed " << seed;
        worst = std::max(worst, std::abs(shares[season][state] - wanted));
      }
    }
  }
  std::cout << "The largest difference is " << worst << " points\n";
}

TEST(Roll, AZeroWeightNeverRollsInAnyPosition) {
  for (const State zero : kAll<State>) {
    auto settings =
        settings_of("weather = { momentum = 0, match_temperature = false }\n[biomes.b]");
    // The smallest weights that there are make every boundary between them likely.
    sky::Weights weights;
    for (const State state : kAll<State>)
      weights.set(state, sky::Micro::from_millionths(state == zero ? 0 : 1));
    settings.sky.biomes["b"].seasons[built_in_index(Season::kWinter)].weather_weights = weights;
    const auto shares = shares_over(timeline_of(settings), 20)[Season::kWinter];
    for (const State state : kAll<State>)
      EXPECT_EQ(shares[state] == 0, state == zero) << name(state);
  }
}

TEST(Roll, MomentumIsTheChanceOfKeepingTheWeatherExceptAtASeasonsStart) {
  for (const double momentum : {0.0, 0.7, 1.0}) {
    const auto timeline = timeline_of(settings_of(fmt::format("weather.momentum = {}", momentum)));
    const auto zone = *timeline.rules_at({}).find(sky::ZoneId("greenwood"));
    int kept = 0;
    for (std::int64_t i = 0; i < 12'000; ++i) {
      const bool keeps = roll_in(zone, Period{i}).period != Period{i};
      ASSERT_FALSE(keeps && i % 120 == 0);
      kept += keeps ? 1 : 0;
    }
    EXPECT_NEAR(kept / 11'900.0, momentum, momentum == 0.7 ? 0.02 : 0);
  }
}

RC_GTEST_PROP(Roll, LookingBackGivesWhatAReplayGives, (std::uint64_t seed)) {
  Chance chance(seed);
  const auto timeline =
      timeline_of(chance.one_in(2) ? config::built_in_world() : made_world(seed, chance), seed);
  const GameTime time =
      kFirstMoment + chance.below(timeline.calendar().last_moment() - kFirstMoment);
  for (const sky::Zone& zone : timeline.rules_at({}).zones()) {
    const auto first = raw(sky::SeasonRolls(zone, time).first());
    sky::Roll replayed;
    for (auto i = first; i < first + 130; ++i) {
      replayed = rolls_around(zone, Period{i}).roll_after(replayed, Period{i});
      RC_ASSERT(roll_in(zone, Period{i}) == replayed);
    }
  }
}

TEST(Roll, TransitionsDecideWhatFollowsAndStartAnewEachSeason) {
  const auto timeline = timeline_of(settings_of(R"(
    weather = { momentum = 0, match_temperature = false }
    world_clock.days_per_season = 1
    [biomes.b]
    weather_weights = { clear = 1 }
    transitions = { clear = { cloudy = 1 }, cloudy = { rain = 1 }, rain = { clear = 1 } })"));
  const std::array cycle{State::kClear, State::kCloudy, State::kRain, State::kClear};
  for (int i = 0; i < 40; ++i)
    EXPECT_EQ(sky_of(timeline, "default", day(i / 4.0)).weather.state(), cycle[i % 4]) << i;
}

TEST(Roll, AddingOrRecasingAZoneChangesNoWeather) {
  auto settings = config::built_in_world();
  const auto before = timeline_of(settings);
  settings.sky.zones[1].id = "MireFen";
  settings.sky.zones.insert(settings.sky.zones.begin(), {"new", "desert", sky::Rect{0, 0, 9, 9}});
  const auto after = timeline_of(settings);
  const Interval year{day(0), day(120)};
  for (const auto& zone : before.rules_at({}).zones())
    EXPECT_EQ(spells(before, zone.id, year), spells(after, zone.id, year));
  EXPECT_NE(spells(after, sky::ZoneId("new"), year), spells(after, sky::ZoneId("sunscar"), year));
}

TEST(Roll, TemperatureDecidesBetweenRainAndSnow) {
  // `celsius` is the temperature under snow, whose heat_delta takes off 3.6 degrees.
  const auto winter_look = [](const char* state, double celsius, bool snow_capable) {
    const auto timeline = timeline_of(settings_of(fmt::format(R"(
      weather = {{ temp_at_zero_c = {}, jitter = 0, diurnal_amplitude = 0, season_heat.winter = 0, heavy_intensity = 1 }}
      biomes.b = {{ snow_capable = {}, winter.weather_weights.{} = 1 }})",
                                                              celsius + 3.6, snow_capable, state)));
    return name(sky_of(timeline, "default", day(100)).weather.look());
  };
  EXPECT_EQ(winter_look("snow", 3, true), "snow");
  EXPECT_EQ(winter_look("snow", 3.01, true), "rain");
  EXPECT_EQ(winter_look("rain", 0, true), "rain");
  EXPECT_EQ(winter_look("rain", -0.01, true), "snow");
  EXPECT_EQ(winter_look("storm", -5, true), "blizzard");
  EXPECT_EQ(winter_look("storm", -5, false), "cloudy");
  EXPECT_EQ(winter_look("fog", -5, true), "fog");
}

TEST(Roll, TheCosineTableIsTheRoundedCosine) {
  for (int minute = 0; minute < 1440; ++minute) {
    ASSERT_EQ(sky::day_cosine(minute).millionths(),
              std::llround(1e6 * std::cos(2 * std::numbers::pi * minute / 1440)));
  }
}

}  // namespace
}  // namespace almanac::test
