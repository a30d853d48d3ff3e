// What height, rain shadows, painted zones and a position's own biome do to the weather.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "shared/sky/config/diff.hpp"
#include "shared/sky/queries/explain.hpp"
#include "shared/sky/queries/forecast.hpp"
#include "shared/sky/queries/map_scan.hpp"
#include "tests/support/made_map.hpp"

namespace almanac::test {
namespace {

using sky::Layer;
using sky::Location;
using sky::State;
using testing::HasSubstr;

constexpr std::string_view kFronts = "[weather.fronts]\n";

// One biome over 1,280 by 960 tiles, from the sea to 2,000 m.
sky::Timeline land_of(const std::function<double(double, double)>& shade, std::string_view more,
                      std::uint64_t seed = 1) {
  return timeline_of(settings_with(fmt::format("biomes.land = {{}}\n[map]\nheights = 'h.png'\n"
                                               "height_range_m = [0, 2000]\n{}",
                                               more),
                                   {{Layer::kHeights, grey_raster(256, 192, shade)}}),
                     seed);
}

// It runs from north to south, with a flat top in the middle of the map.
double ridge(double across, double half_width) {
  return 1.05 - 1.05 * std::abs(across - 0.5) / half_width;
}
double steep_ridge(double east, double /*south*/) { return ridge(east, 0.2); }

sky::Sky sky_at_place(const sky::Timeline& timeline, const Location& place, GameTime time) {
  return sky_at(timeline, must(timeline.locate(place, time)), time);
}

struct Rainfall {
  double mm = 0;
  double hours = 0;
};

Rainfall in_ten_years(const sky::Timeline& timeline, sky::Position position) {
  const sky::Zone zone = timeline.rules_at({}).zone_at(position);
  Rainfall total;
  for (const auto& [span, weather] : spells(timeline, position, {kFirstMoment, day(1'200)})) {
    total.mm += precip_at(zone, weather, span.start).value() * in_hours(span.length());
    total.hours += weather.traits().precipitates ? in_hours(span.length()) : 0;
  }
  return total;
}

TEST(Height, Of2000MetresIs13DegreesColder) {
  for (const std::string_view fronts : {std::string_view(), kFronts}) {
    const auto more = fmt::format(
        "rain_shadow = 0\n[weather]\nheat_delta = {{ cloudy = 0, rain = 0, storm = 0, snow = 0 "
        "}}\n{}",
        fronts);
    const auto hill = land_of(steep_ridge, more);
    const auto flat = land_of([](double, double) { return 0; }, more);
    for (GameTime time = day(1); time < day(120); time += 173 * kHour) {
      const sky::Sky top = sky_at_place(hill, sky::Position{640, 480}, time);
      const sky::Sky low = sky_at_place(flat, sky::Position{640, 480}, time);
      EXPECT_EQ(top.altitude_m, 2'000);
      EXPECT_NEAR(low.temperature_c - top.temperature_c, 13, 1e-4);
      EXPECT_EQ(sky_at_place(flat, {{640, 480}, 2'004}, time), top);
      EXPECT_EQ(sky_at_place(hill, {{640, 480}, 0}, time), low);
    }
  }
}

TEST(Height, NeedsNoMapAndIsLimited) {
  const auto timeline = timeline_of(settings_of("biomes.b.weather_weights.clear = 1"));
  const auto at = [&](std::optional<double> metres) {
    return sky_at_place(timeline, {{5, 5}, metres}, day(3));
  };
  EXPECT_EQ(at(0), at({}));
  EXPECT_NEAR(at({}).temperature_c - at(300).temperature_c, 1.95, 1e-4);
  EXPECT_EQ(at(1e300).altitude_m, 20'000);
  EXPECT_EQ(at(-31'000).altitude_m, -1'000);
  EXPECT_EQ(message_of(timeline.locate(Location({5, 5}, NAN), day(3))),
            "an altitude must be a finite number");
}

TEST(Height, LetsOneFrontRainInTheValleyAndSnowOnThePass) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const auto timeline = land_of(steep_ridge, kFronts, seed);
    int hours = 0;
    for (GameTime time = day(60); time < day(90); time += kHour) {
      const auto state_at = [&](double x) {
        return weather_at(timeline, timeline.rules_at(time).zone_at({x, 480}), time).state();
      };
      hours += static_cast<int>(state_at(380) == State::kRain && state_at(630) == State::kSnow);
    }
    EXPECT_GT(hours, 10) << seed;
  }
}

TEST(Height, GivesAColdPeakSnowInASeasonThatHasNoneBelow) {
  const auto timeline = land_of(steep_ridge, "");
  const auto spells_of_snow_at = [&](sky::Position position) {
    return std::ranges::count(spells(timeline, position, {day(120), day(150)}), State::kSnow,
                              [](const sky::Spell& spell) { return spell.weather.state(); });
  };
  EXPECT_GT(spells_of_snow_at({630, 480}), 3);
  EXPECT_EQ(spells_of_snow_at({100, 480}), 0);
}

TEST(Height, BringsTheSnowLineDownInAutumnAndUpInSpring) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const auto timeline = land_of(steep_ridge, kFronts, seed);
    // The mean of the lowest altitude with lying snow, over ten days of four years.
    const auto snow_line_from = [&](int first_day) {
      double sum = 0;
      for (int i = 0; i < 40; ++i) {
        double lowest = 2'500;
        for (int x = 385; x < 640; x += 20) {
          const int year = 1 + i / 10;
          const auto sky = sky_at_place(timeline, sky::Position{1.0 * x, 480},
                                        day(120 * year + first_day + i % 10));
          if (sky.snow_depth_cm > 0) lowest = std::min(lowest, sky.altitude_m);
        }
        sum += lowest;
      }
      return sum / 40;
    };
    const std::array autumn{snow_line_from(60), snow_line_from(70), snow_line_from(80),
                            snow_line_from(90)};
    EXPECT_EQ(std::ranges::adjacent_find(autumn, std::less_equal()), autumn.end())
        << testing::PrintToString(autumn);
    EXPECT_GT(autumn.front() - autumn.back(), 1'000);
    EXPECT_GT(snow_line_from(20) - snow_line_from(0), 500);
  }
}

TEST(RainShadow, DoublesTheWindwardRainAndHalvesItBehindARidgeOfAnyWidthInAnyWind) {
  for (const std::string_view fronts : {std::string_view(), kFronts}) {
    for (const auto& [from_deg, half_width] :
         {std::pair{270, 0.03}, {270, 0.3}, {0, 0.1}, {90, 0.1}, {200, 0.15}, {300, 0.1}}) {
      SCOPED_TRACE(fmt::format("from {}, {} wide, {}", from_deg, half_width, fronts));
      const bool is_from_side = (from_deg + 45) / 90 % 2 == 1;
      const double downwind = from_deg > 45 && from_deg < 225 ? -1 : 1;
      const auto more = fmt::format("[weather]\nwind_from_deg = {}\n{}", from_deg, fronts);
      const auto hill = land_of(
          [&, width = half_width](double east, double south) {
            return ridge(is_from_side ? east : south, width);
          },
          more);
      const auto flat = land_of([](double, double) { return 0; }, more);
      const auto against_flat = [&](double past_crest) {
        const double share = 0.5 + downwind * past_crest;
        const sky::Position point =
            is_from_side ? sky::Position{1280 * share, 480} : sky::Position{640, 960 * share};
        const Rainfall here = in_ten_years(hill, point);
        const Rainfall there = in_ten_years(flat, point);
        return Rainfall{here.mm / there.mm, here.hours / there.hours};
      };
      EXPECT_EQ(against_flat(-0.45).mm, 1);
      const Rainfall windward = against_flat(-half_width / 2);
      EXPECT_GE(windward.mm, 2);
      EXPECT_GT(windward.hours, 1.2);
      for (const double past_crest : {half_width + 0.02, 0.49}) {
        const Rainfall behind = against_flat(past_crest);
        EXPECT_LE(behind.mm, 0.5);
        EXPECT_LT(behind.hours, 0.8);
      }
    }
  }
}

TEST(RainShadow, IsNotCastAlongTheWindOrByAPlateauOrWhenItIsOff) {
  for (const auto& timeline :
       {land_of([](double, double south) { return ridge(south, 0.2); }, ""),
        land_of([](double, double) { return 1; }, ""), land_of(steep_ridge, "rain_shadow = 0")}) {
    for (int i = 0; i < 100; ++i)
      EXPECT_EQ(timeline.rules_at({}).zone_at({13.0 * i, 9.0 * i}).microclimate.wet,
                sky::RainFactor::kFlatLand);
  }
}

TEST(RainShadow, IsExplainedWithTheHeight) {
  const auto timeline = land_of(steep_ridge, kFronts);
  const sky::Zone slope = timeline.rules_at({}).zone_at({570, 480});
  const auto steps = explain(timeline, slope, day(9));
  EXPECT_GT(steps.rainfall.climb_m, 500);
  EXPECT_EQ(steps.rainfall.descent_m, 0);
  EXPECT_NEAR(18 * steps.temperature.base.local.altitude.value(),
              -0.0065 * in_metres(slope.microclimate.altitude), 1e-4);
  for (GameTime time = day(60); time < day(100); time += 7 * kHour)
    EXPECT_EQ(sky::KindNumber(weather_at(timeline, slope, time).state()),
              explain(timeline, slope, time).fall.kind);
}

TEST(OwnBiome, GivesTheWeatherOfAWorldThatIsAllThatBiome) {
  for (const std::string_view fronts : {std::string_view(), kFronts}) {
    const auto world_of = [&](std::string_view biome) {
      return timeline_of(settings_of(
          fmt::format("zones = []\n[weather]\ndefault_biome_id = '{}'\n{}", biome, fronts)));
    };
    const auto tundra = world_of("tundra");
    const auto desert = world_of("desert");
    for (GameTime time = day(1); time < day(120); time += 173 * kHour) {
      EXPECT_EQ(sky_at_place(desert, {{7, 9}, {}, "Tundra"}, time),
                sky_at_place(tundra, sky::Position{7, 9}, time));
      EXPECT_EQ(sky_at_place(desert, sky::Position{7, 9}, time).biome_id, "desert");
    }
    EXPECT_THAT(message_of(desert.locate(Location({7, 9}, {}, "tundar"), day(1))),
                testing::AllOf(HasSubstr("no biome is called 'tundar'"), HasSubstr("tundra")));
  }
}

TEST(Latitudes, MoveTheSunAndTurnTheSeasonsAtTheEquator) {
  const auto timeline = timeline_of(settings_of(R"(
    map = { area = [-500, -500, 1000, 1000], latitude = [40, -60] }
    zones = [{ id = "own", biome = "forest", rect = [400, 400, 9, 9], latitude = 12 }])"));
  const auto at = [&](double x, double y) {
    return sky_at_place(timeline, sky::Position{x, y}, day(45));
  };
  EXPECT_EQ(at(0, -500).latitude_deg, 39.5);
  EXPECT_EQ(at(0, -9'000).latitude_deg, 40);
  EXPECT_EQ(at(0, -101).local_season().id, "summer");
  EXPECT_EQ(at(0, -100).local_season().id, "winter");
  EXPECT_EQ(at(401, 401).latitude_deg, 12);
}

constexpr std::string_view kPaintedWorld = R"(
  map = { area = [-40, 100, 80, 20], zones = "z.png" }
  zones = [{ id = "under", biome = "desert", rect = [-40, 100, 80, 20], priority = -1 },
           { id = "red", biome = "forest", colour = "#f00" },
           { id = "blue", biome = "tundra", colour = "#00f" },
           { id = "absent", biome = "tundra", colour = "#0f0" },
           { id = "over", biome = "wetland", rect = [-40, 100, 10, 10] }])";

sky::Raster two_colours(std::vector<std::uint16_t> values) {
  return {4, 2, 2, {{255, 0, 0}, {0, 0, 255}}, std::move(values)};
}

TEST(PaintedZones, CompeteWithShapesAndHaveAPointOfTheirOwn) {
  const auto settings =
      settings_with(kPaintedWorld, {{Layer::kZones, two_colours({1, 1, 0, 2, 1, 0, 0, 0})}});
  const auto timeline = timeline_of(settings);
  const sky::CompiledSky& rules = timeline.rules_at({});
  std::string ids;
  for (const auto number : scan_map(rules, {{-60, 100, 110, 10}, 11, 1}).zones)
    ids += rules.zone(number).written_id() + " ";
  EXPECT_EQ(ids, "default default over red red red under under blue blue default ");
  for (const char* id : {"red", "blue", "under", "over"})
    EXPECT_EQ(rules.zone_at(must(rules.find_typed(id)).point()).written_id(), id);
  EXPECT_EQ(rules.bounds_of(must(rules.find_typed("blue")).number), (sky::Rect{20, 100, 20, 10}));
  EXPECT_EQ(sky_of(timeline, "absent", day(1)).biome_id, "tundra");
  EXPECT_FALSE(game_of(settings).play.enabled);

  const auto repainted =
      settings_with(kPaintedWorld, {{Layer::kZones, two_colours({1, 1, 0, 2, 1, 0, 0, 2})}});
  EXPECT_THAT(config::diff(settings, repainted).keys,
              testing::ElementsAre(testing::Field(&config::KeyChange::key, "map.zones")));
}

TEST(PaintedZones, ThatAreScatteredAreStillReadOnTheirOwnGround) {
  sky::Raster specks{400, 100, 2, {{255, 0, 0}, {0, 0, 255}}, std::vector<std::uint16_t>(40'000)};
  specks.at(90, 3) = specks.at(399, 99) = 2;
  const auto timeline = timeline_of(settings_with(kPaintedWorld, {{Layer::kZones, specks}}));
  const sky::CompiledSky& rules = timeline.rules_at({});
  EXPECT_EQ(rules.zone_at(must(rules.find_typed("blue")).point()).written_id(), "blue");
}

TEST(MapTable, NamesWhatIsWrong) {
  const auto problem = [](std::string_view toml) {
    return message_of(config::read_world(toml, "w"));
  };
  EXPECT_EQ(problem("map.heights = 'h.png'"),
            "w:1: map.height_range_m: heights needs this key, as [black, white]");
  EXPECT_THAT(problem("map = { heights = 'h.png', height_range_m = [900, -5] }"),
              HasSubstr("write [-5, 900]"));
  EXPECT_THAT(problem("map.lapse_c_per_km = -6.5"), HasSubstr("from 0 to 100"));
  EXPECT_THAT(problem("map.rain_range = [0, 2]"), HasSubstr("goes only with a picture in rain"));
  EXPECT_THAT(problem("map.latitude = [1, 2, 3]"),
              HasSubstr("expected [north, south], but found a list of 3"));
  EXPECT_THAT(problem("map.area = [0, 0, 0.5, 9]"), HasSubstr("at least 1 by 1"));
  EXPECT_THAT(problem("map.area = [0, 0, 9, 9]\nplay.enabled = true"),
              HasSubstr("keeps its plots as its area, which is [0, 0, 1280, 960]"));
  EXPECT_EQ(problem("map.area = [0, 0, 1280, 960]\nplay.enabled = true"), "accepted");
  EXPECT_THAT(problem("zones = [{ id = 'a', biome = 'forest', colour = '#123' }]"),
              HasSubstr("needs a picture of the zones"));
  EXPECT_THAT(
      problem("zones = [{ id = 'a', biome = 'forest', colour = '#123', rect = [0, 0, 1, 1] }]"),
      HasSubstr("exactly one of rect, polygon and colour"));
  EXPECT_THAT(problem(R"(map.zones = 'z.png'
                         zones = [{ id = 'a', biome = 'forest', colour = '#123' }, { id = 'b', biome = 'forest', colour = '#112233' }])"),
              HasSubstr("the zone 'a' has this colour too"));
  EXPECT_THAT(problem("map.zones = 'z.png'"), HasSubstr("almanacctl timeline export"));
  EXPECT_THAT(settings_of("map.lapse_c_per_km = 5").sky.zones, testing::IsEmpty());
}

TEST(Picture, IsPackedAsTheStoredFormatSays) {
  const sky::Raster raster{3, 2, 2, {{1, 2, 3}, {4, 5, 6}}, {2, 2, 2, 1, 1, 2}};
  // The steps are 2, two zeros, -1, one zero and 1.
  const std::vector<char> bytes{8, 3, 16, 2, 24, 2, 34, 6, 1, 2, 3, 4,
                                5, 6, 42, 7, 4,  0, 1,  1, 0, 0, 2};
  const std::string packed(bytes.begin(), bytes.end());
  EXPECT_EQ(sky::Picture::of(raster)->packed(), packed);
  EXPECT_EQ(must(sky::Picture::unpack(packed))->raster(), raster);
}

RC_GTEST_PROP(Picture, UnpacksToWhatWasPackedAndSurvivesAnyDamage, (std::uint64_t seed)) {
  Chance chance(seed);
  double shade = 0;
  const int width = 1 + static_cast<int>(chance.below(40));
  const auto raster =
      grey_raster(width, 1 + static_cast<int>(chance.below(40)), [&](double, double) {
        return chance.one_in(3) ? shade = static_cast<double>(chance.below(5)) / 4 : shade;
      });
  const auto picture = sky::Picture::of(raster);
  const auto copy = must(sky::Picture::unpack(picture->packed()));
  RC_ASSERT(copy->raster() == raster);
  RC_ASSERT(copy->hash() == picture->hash());
  std::string damaged = picture->packed();
  damaged[static_cast<std::size_t>(chance.below(std::ssize(damaged)))] =
      static_cast<char>(chance.below(256));
  if (const auto other = sky::Picture::unpack(damaged)) {
    const sky::Raster& read = (*other)->raster();
    RC_ASSERT(std::ssize(read.values) == std::int64_t{read.width} * read.height);
    RC_ASSERT(std::ranges::max(read.values) <= read.white);
  }
}

}  // namespace
}  // namespace almanac::test
