#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "shared/sky/timeline/temperature.hpp"
#include "tests/support/made_world.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;

TEST(Air, PressureFallsInTheSixHoursBeforeFourRainsInFive) {
  for (const char* preset : {"built-in", "fronts", "archipelago", "homestead", "highlands"}) {
    const auto timeline = timeline_of(must(config::WorldReader().read_preset(preset)), 5);
    int rains = 0;
    int falls = 0;
    bool was_wet = true;
    for (const auto& [span, weather] :
         spells(timeline, sky::ZoneId::unzoned(), {day(1), day(1'500)})) {
      const bool is_wet = weather.traits().precipitates;
      if (std::exchange(was_wet, is_wet) || !is_wet) continue;
      ++rains;
      falls += static_cast<int>(sky_of(timeline, "default", span.start).air.pressure_hpa <
                                sky_of(timeline, "default", span.start - 6h).air.pressure_hpa);
    }
    EXPECT_GT(rains, 100) << preset;
    EXPECT_GE(5 * falls, 4 * rains) << preset;
    RecordProperty(preset, 100 * falls / rains);
  }
}

RC_GTEST_PROP(Air, AgreesWithMagnusAndNeverJumps, (std::uint64_t seed)) {
  Chance chance(seed);
  const auto rules = [&] {
    auto settings = with_made_fronts(made_world(seed, chance), chance);
    settings.sky.weather.blend_minutes = 30;
    // Other cells would make it another place.
    if (auto& fronts = settings.sky.weather.fronts) fronts->cell_tiles = 10;
    return settings;
  };
  TestWorld world(rules(), seed);
  if (chance.one_in(2)) world.set(world.view().calendar().season_span(world.now()).end);
  const GameTime time = world.now();
  if (chance.one_in(2)) world.reload(rules());
  if (chance.one_in(2))
    world.force(
        {.zone = "all", .state = chance.among(sky::kAll<sky::State>), .temperature_c = -30});
  for (const GameTime moment : {time, time + 6h, time + chance.below(9 * kDay)}) {
    const sky::Sky before = world.sky("fen", moment - kInstant);
    const sky::Sky sky = world.sky("fen", moment);
    const auto saturation = [](double celsius) {
      return std::exp(17.62 * celsius / (243.12 + celsius));
    };
    RC_ASSERT(std::abs(saturation(sky.air.dew_point_c) / saturation(sky.temperature_c) -
                       sky.air.humidity) < 1e-5);
    RC_ASSERT(sky.air.dew_point_c <= sky.temperature_c);
    RC_ASSERT(std::abs(sky.air.cloud_base_m - 125 * (sky.temperature_c - sky.air.dew_point_c)) <
              1e-3);
    RC_ASSERT(sky.air.gust_mps >= sky.wind.speed_mps);
    RC_ASSERT(std::abs(sky.air.pressure_hpa - before.air.pressure_hpa) < 0.01);
    RC_ASSERT(std::abs(sky.air.humidity - before.air.humidity) < 0.001);
  }
}

TEST(Air, IsNearlySaturatedInFogAndDriestOnADesertAfternoon) {
  TestWorld world;
  const auto humidity = [&](const char* zone, GameDuration hour) {
    return world.sky(zone, day(45) + hour).air.humidity;
  };
  world.force({.zone = "all"});
  EXPECT_LT(humidity("sunscar", 15h), 0.25);
  EXPECT_LT(humidity("sunscar", 15h), humidity("sunscar", 3h));
  EXPECT_LT(humidity("sunscar", 3h), humidity("mirefen", 15h));
  world.force({.zone = "all", .state = sky::State::kFog});
  EXPECT_GT(humidity("sunscar", 15h), 0.98);
}

TEST(SkyColours, AreBlueAtNoonRedAtSunsetDarkAtNightAndGreyInAStorm) {
  sky::Eased clear{{1'000}, {1}};
  const auto noon = sky::sky_colours({.elevation_deg = 60}, clear);
  EXPECT_GT(noon.zenith.blue, noon.zenith.red + 0.5);
  const auto sunset = sky::sky_colours({.elevation_deg = 0}, clear);
  EXPECT_GT(sunset.horizon.red, sunset.horizon.blue + 0.5);
  EXPECT_LT(sky::sky_colours({.elevation_deg = -40}, clear).fog.blue, 0.1);
  const auto storm = sky::sky_colours({.elevation_deg = 60}, {{200}, {0.6}, {2}, {1}});
  EXPECT_NEAR(storm.zenith.blue, storm.zenith.red, 0.05);
  EXPECT_LT(storm.zenith.blue, 0.4);
}

TEST(YearSwing, SetsWintersApartOnlyInAWorldThatAsksForIt) {
  const auto spread_of = [](std::string_view toml) {
    const auto timeline = timeline_of(settings_of(toml));
    std::vector<double> means(20);
    for (int year = 0; double& mean : means) {
      for (GameTime time = day(120 * year + 90); time < day(120 * year + 120); time += 6h)
        mean +=
            temperature_at(timeline, timeline.rules_at(time).unzoned(), time).celsius.value() / 120;
      ++year;
    }
    return std::ranges::max(means) - std::ranges::min(means);
  };
  EXPECT_LT(spread_of(""), 2);
  EXPECT_GT(spread_of("weather.year_swing_c = 4"), 5);
  EXPECT_GT(spread_of("weather = { year_swing_c = 4, fronts = {} }"), 5);
}

}  // namespace
}  // namespace almanac::test
