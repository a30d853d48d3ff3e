#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numbers>

#include "shared/sky/queries/storm_tracks.hpp"
#include "shared/sky/replica/replica.hpp"
#include "shared/sky/replica/timeline_writer.hpp"
#include "tests/support/made_world.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr std::string_view kSea = R"(
  zones = [{ id = "sea", biome = "b", rect = [0, 0, 640, 960] }]
  biomes.b.weather_weights = { clear = 5, rain = 2, storm = 1 }
  [[cyclones]]
  id = "hurricane"
  born_in = ["sea"]
  per_season = { summer = 1.5, autumn = 2 }
  names = ["Ada", "Bram", "Cleo"]
)";

sky::Sky sky_at_point(const sky::Timeline& timeline, sky::Position point, GameTime time) {
  return sky_at(timeline, timeline.rules_at(time).zone_at(point), time);
}

// It stands at 600,500, and is at its peak from its tenth hour to its eightieth.
world::Force standing_cyclone() {
  return {.length = 100h,
          .kind = "storm",
          .course = world::Course{{600, 500}, 400, 0, 0, true, 30, "Ada"},
          .wind_mps = 55};
}

TEST(Cyclones, TurnAnticlockwiseInTheNorthAndClockwiseInTheSouth) {
  for (const int latitude : {20, -20}) {
    TestWorld world(settings_of(fmt::format("weather.latitude = {}", latitude)));
    world.force(standing_cyclone());
    for (int bearing = 0; bearing < 360; bearing += 45) {
      const double angle = bearing * std::numbers::pi / 180;
      const auto at = [&](double tiles) {
        return sky_at_point(*world.view().timeline,
                            {600 + tiles * std::sin(angle), 500 - tiles * std::cos(angle)},
                            world.now() + 40h);
      };
      EXPECT_NEAR(std::remainder(at(30).wind.from_deg - bearing, 360), latitude > 0 ? 70 : -70,
                  0.01);
      EXPECT_NEAR(at(30).wind.speed_mps, 55, 1e-4);
      EXPECT_LT(at(15).wind.speed_mps, 55.0 / 4);
      EXPECT_LT(at(0).wind.speed_mps, 1e-6);
      EXPECT_LT(at(0).air.pressure_hpa, at(10).air.pressure_hpa);
      EXPECT_EQ(at(0).weather.state(), sky::State::kClear);
      EXPECT_EQ(at(30).weather.state(), sky::State::kStorm);
      EXPECT_EQ(*at(30).weather.storm, "Ada");
      EXPECT_FALSE(at(410).weather.storm);
    }
  }
}

// Holland (1980), with a shape of 1.75. docs/storms.md quotes these bounds.
TEST(Cyclones, AreCloseToHollandsModelFromTheWallOutward) {
  TestWorld world;
  const auto storm = storm_of(world.force(standing_cyclone()));
  const sky::Vortex vortex = storm->at(world.now() + 40h);
  std::array<double, 2> wind_error{};
  double pressure_error = 0;
  for (int tiles = 1; tiles < 400; ++tiles) {
    const double steep = std::pow(30.0 / tiles, 1.75);
    const sky::Swirl ours = storm->swirl_at(vortex, {600.0 + tiles, 500});
    double& worst = wind_error.at(tiles < 30 ? 0 : 1);
    worst = std::max(worst, std::abs(std::hypot(ours.east_mps, ours.north_mps) / 55 -
                                     std::sqrt(steep * std::exp(1 - steep))));
    pressure_error = std::max(
        pressure_error, std::abs(ours.drop_hpa / sky::central_drop_hpa(55) - 1 + std::exp(-steep)));
  }
  EXPECT_NEAR(wind_error[0], 0.35, 0.01);
  EXPECT_NEAR(wind_error[1], 0.17, 0.01);
  EXPECT_NEAR(pressure_error, 0.1, 0.01);
}

TEST(Cyclones, AreBornAsOftenAsTheirTableSaysOverAThousandYears) {
  const auto timeline = timeline_of(settings_of(std::string(kSea) + R"(
    [[cyclones]]
    id = "tornado"
    born_under = "storm"
    per_season = { spring = 0.3 }
    radius_tiles = 2
    life_hours = 0.2)"),
                                    7);
  std::map<std::string, int> births;
  for (int year = 0; year < 1'000; ++year) {
    const Interval span{day(120 * year), day(120 * year + 120)};
    for (const sky::StormTrack& storm : must(storm_tracks(timeline, span))) {
      const auto& [time, position, wind] = storm.fixes.front();
      if (!span.contains(time)) continue;
      ++births[storm.id.substr(0, 1) + " " + timeline.calendar().date(time).season().id];
      if (storm.id.starts_with("h")) EXPECT_LT(position.x, 640);
    }
  }
  ASSERT_EQ(births.size(), 3);
  EXPECT_NEAR(births["h summer"], 1'500, 75);
  EXPECT_NEAR(births["h autumn"], 2'000, 100);
  EXPECT_NEAR(births["t spring"], 300, 15);
}

RC_GTEST_PROP(Cyclones, LiveTheTrackThatWasListedAndWeakenOverLand, (std::uint64_t seed)) {
  const auto timeline = timeline_of(settings_of(kSea), seed);
  const GameTime year =
      timeline.calendar().start_of_year(static_cast<std::int64_t>(seed % 999'000));
  const auto storms = must(storm_tracks(timeline, {year, year + 120 * kDay}));
  RC_ASSERT(storms.size() >= 2U);
  for (const sky::StormTrack& storm : storms) {
    const sky::StormFix& fix = storm.fixes[30];
    if (must(storm_tracks(timeline, {fix.time, fix.time})).size() > 1 || fix.wind_mps < 28)
      continue;
    RC_ASSERT(sky_at_point(timeline, fix.position, fix.time).wind.speed_mps < 0.01);
    const sky::Sky wall =
        sky_at_point(timeline, {fix.position.x + storm.eye, fix.position.y}, fix.time);
    RC_ASSERT(std::abs(wall.wind.speed_mps - fix.wind_mps) < 0.01);
    RC_ASSERT(wall.weather.storm == storm.name);
    if (!storm.landfall || storm.landfall->time > storm.fixes[50].time) continue;
    RC_ASSERT(storm.landfall_zone_id == "default");
    RC_ASSERT(storm.fixes[75].wind_mps < 45);
  }
}

TEST(Cyclones, NeverRaiseThePressureInsideAnother) {
  TestWorld world;
  world.force(standing_cyclone());
  world.advance(40h);
  const sky::Timeline alone = *world.view().timeline;
  world.force({.length = 1h,
               .kind = "storm",
               .course = world::Course{{630, 500}, 4, 0, 0, true, {}, "Tornado"},
               .wind_mps = 90});
  world.advance(30min);
  for (int step = 0; step < 20; ++step) {
    const sky::Position point{630 + step / 4.0, 500};
    EXPECT_LE(sky_at_point(*world.view().timeline, point, world.now()).air.pressure_hpa,
              sky_at_point(alone, point, world.now()).air.pressure_hpa + 0.5);
  }
}

TEST(Cyclones, AreHiddenWindAndAllByWeatherThatOutranksThem) {
  TestWorld world;
  world.force(standing_cyclone());
  world.advance(40h);
  const auto wall = [&] { return sky_at_point(*world.view().timeline, {630, 500}, world.now()); };
  world.force({.zone = "all", .priority = -1});
  world.advance(1h);
  EXPECT_NEAR(wall().wind.speed_mps, 55, 1e-4);
  world.force({.zone = "all"});
  world.advance(1h);
  EXPECT_LT(wall().wind.speed_mps, 4);
  EXPECT_FALSE(wall().weather.storm);
}

TEST(Cyclones, ThatWereSentOutlastRestartsAndReachReplicasAndKeepTheirPastWhenCleared) {
  TestWorld world(settings_of(kSea));
  auto command = standing_cyclone();
  command.course = world::Course{{300, 500}, 200, {}, 9, true};
  const auto sent = world.force(command);
  world.force({.zone = "all", .length = 3min, .temperature_c = -3, .wind_mps = 7});
  const GameTime then = world.now() + 30h;
  const auto past = [&](const sky::Timeline& timeline) {
    return std::pair(sky_at_point(timeline, {560, 470}, then).wind,
                     sky_at_point(timeline, {5, 5}, then - 30h + 1min).air);
  };
  const auto expected = past(*world.view().timeline);
  EXPECT_GT(expected.first.speed_mps, 20);
  world.advance(31h);
  world.clear(sent.id);
  EXPECT_EQ(past(*world.view().timeline), expected);
  world.restart();
  EXPECT_EQ(past(*world.view().timeline), expected);
  const std::string bytes = sky::TimelineWriter("id", Seed{1}, world.view().timeline, {}).whole();
  const auto replica = must(sky::Replica::load(bytes));
  EXPECT_EQ(past(replica.timeline()), expected);
  EXPECT_EQ(must(storm_tracks(replica.timeline(), {then, then})).at(0).fixes.back().time,
            world.now());
}

RC_GTEST_PROP(Wind, OfWeatherOfAnyLengthReachesItsOwn, (std::uint64_t seed)) {
  Chance chance(seed);
  TestWorld world(settings_of("weather.kinds.gale = { like = 'storm', wind_mps = 90 }"), seed);
  const GameDuration length =
      2ms + chance.below(chance.among(std::array<GameDuration, 3>{1s, 5min, 2h}));
  const bool is_given = chance.one_in(2);
  const auto span = world
                        .force({.zone = "all",
                                .start = world.now() + chance.below(9h),
                                .length = length,
                                .kind = "gale",
                                .wind_mps = is_given ? std::optional(70.0) : std::nullopt})
                        .span;
  const double reached = world.sky("default", span.end - kInstant).wind.speed_mps;
  RC_ASSERT(reached >= (is_given ? 70 : 0.6 * 90));
  RC_ASSERT(world.sky("default", span.end + std::min<GameDuration>(length, 10min)).wind.speed_mps <
            25);
}

TEST(Cyclones, NameThemselvesInAlerts) {
  TestWorld world(settings_of(
      "[[places]]\nid = 'port'\npos = [630, 500]\nalerts = [{ kind = 'storm', warning = '6h' }]"));
  world.force({.zone = "all", .priority = -1});
  auto command = standing_cyclone();
  command.start = world.now() + 5h;
  world.force(command);
  EXPECT_THAT(world.events(sky::EventKind::kAlert).back().text,
              testing::StartsWith("Ada: Storm at port in 5h"));
}

TEST(Cyclones, AreRefusedWithTheLineTheKeyAndTheCause) {
  const auto problem = [](std::string_view more) {
    return message_of(
        config::read_world(fmt::format("[[cyclones]]\nid = 'h'\n{}", more), "w.toml"));
  };
  EXPECT_THAT(problem("per_season = {}\neye_tiles = 500"),
              HasSubstr("w.toml:4: cyclones[0].eye_tiles: an eye of 500 tiles is too wide"));
  EXPECT_THAT(problem("per_season = {}\nborn_in = ['mirefn']"),
              testing::AllOf(HasSubstr(":4: cyclones[0].born_in: "), HasSubstr("mirefen")));
  EXPECT_THAT(problem("per_season = { summer = 200 }"),
              HasSubstr(":3: cyclones[0].per_season.summer: 27 storms would be alive at once"));
  EXPECT_THAT(problem(""), HasSubstr("per_season: this key is required"));
  TestWorld world;
  auto command = standing_cyclone();
  command.course = world::Course{{}, 40, 0, 0, true, 30};
  EXPECT_THAT(message_of(force(*world, world.author, command)), HasSubstr("too wide"));
}

}  // namespace
}  // namespace almanac::test
