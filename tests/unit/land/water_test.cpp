#include "server/sim/game/land/water.hpp"

#include <gmock/gmock.h>

#include "tests/support/test_settlement.hpp"

namespace almanac::test {
namespace {

using land::DayWeather;
using sky::State;
using terrain::Terrain;

// A plot of meadow, with a pond of four tiles and a stream of eight.
struct Pond {
  Pond() {
    for (int y = 0; y < 2; ++y) {
      for (int x = 0; x < 2; ++x)
        plot.tiles[terrain::index_of({1 + x, 1 + y})] = {.terrain = Terrain::kWater, .depth = 60};
    }
    for (int y = 10; y < 18; ++y)
      plot.tiles[terrain::index_of({23, y})] = {.terrain = Terrain::kWater, .depth = 90};
    basin.emplace(plot);
    for (const auto& tile : plot.tiles) waters.push_back(land::Frost().on(tile));
  }

  void pass(DayWeather day, int days = 1) {
    for (int i = 0; i < days; ++i) basin->pass_day(waters, day, rules);
  }
  land::Pool& at(int x, int y) { return waters[terrain::index_of({x, y})]; }
  land::Pool& shallow() { return at(1, 1); }
  land::Pool& deep() { return at(23, 12); }

  land::Generated plot;
  std::optional<land::Basin> basin;
  land::Waters waters;
  config::WaterSettings rules;
};

DayWeather day_of(State state, GameDuration length = kDay) {
  DayWeather day;
  day.lasted[state] = length;
  return day;
}

TEST(Water, FallsMoreHeavilyOnHighGround) {
  const auto fallen = [](DayWeather day, int x, int elevation) {
    Pond pond;
    pond.rules.evaporation = {};
    EXPECT_EQ(pond.basin->elevation(terrain::index_of({x, 29})), elevation);
    pond.pass(day);
    return pond.at(x, 29).depth;
  };
  EXPECT_EQ(fallen(day_of(State::kRain), 39, 181), 600);
  EXPECT_EQ(fallen(day_of(State::kStorm), 39, 181), 1600);
  EXPECT_EQ(fallen(day_of(State::kSnow), 39, 181), 300);
  EXPECT_EQ(fallen(day_of(State::kRain, 6 * kHour), 39, 181), 150);
  EXPECT_EQ(fallen(day_of(State::kRain), 23, 133), 436) << "3 x (0.4 + 1.6 x 33 / 50)";
  EXPECT_EQ(fallen(day_of(State::kFog), 39, 181), 0);

  Pond pond;
  pond.rules.evaporation = {};
  pond.pass(day_of(State::kRain));
  EXPECT_EQ(pond.basin->elevation(terrain::index_of({22, 12})), 100);
  EXPECT_EQ(pond.at(22, 12).depth, 120);
}

TEST(Water, RisesFromSpringsAndEvaporatesFasterInSummer) {
  for (const bool is_summer : {false, true}) {
    Pond pond;
    for (auto& pool : pond.waters) pool.depth = pool.depth > 0 ? 4000 : 2000;
    pond.pass({.is_summer = is_summer});
    const int lost = is_summer ? 300 : 100;
    EXPECT_EQ(pond.at(30, 5).depth, 2000 - lost);
    EXPECT_EQ(pond.shallow().depth, 4000 + 500 / 4 - lost);
    EXPECT_EQ(pond.deep().depth, 4000 + (2 * 500 + 2000) / 8 - lost);
  }
}

TEST(Water, RunsDownhillAndNeverFloodsDryLand) {
  Pond pond;
  pond.pass(day_of(State::kStorm), 100);
  for (int index = 0; index < terrain::kPlotTiles; ++index) {
    const int banks = pond.plot.tiles[index].depth;
    EXPECT_EQ(pond.waters[index].depth, banks > 0 ? (banks + 25 - 1) * 100 : 2900) << index;
  }
  pond.pass({}, 30);
  EXPECT_NEAR(pond.shallow().depth, 6000, 100);
}

TEST(Ice, GrowsByDepthThawsByTenAndHasACap) {
  Pond pond;
  const auto ice = [&] { return std::pair<int, int>(pond.shallow().ice, pond.deep().ice); };
  pond.pass({.freezes = true}, 2);
  EXPECT_EQ(ice(), std::pair(30, 6));
  EXPECT_EQ(pond.at(30, 5).ice, 0);
  pond.pass({}, 5);
  EXPECT_EQ(ice(), std::pair(30, 6));
  pond.pass({.thaws = true});
  EXPECT_EQ(ice(), std::pair(20, 0));
  pond.pass({.freezes = true}, 40);
  EXPECT_EQ(ice(), std::pair(60, 60));
}

TEST(Ice, CarriesSnowUntilItThaws) {
  Pond pond;
  pond.pass({.freezes = true});
  pond.pass(day_of(State::kSnow), 4);
  EXPECT_EQ(pond.shallow().snow, 4 * 60);
  terrain::Tile tile;
  wet(tile, pond.shallow(), pond.rules);
  EXPECT_TRUE(tile.frozen && tile.snowed);
  pond.pass({.thaws = true}, 2);
  EXPECT_EQ(pond.shallow().snow, 0);
}

TEST(Ice, FollowsTheDaysMeanHeat) {
  for (const auto [heat, freezes, thaws] : {std::tuple{-1.01, true, false},
                                            {-0.99, false, false},
                                            {-0.79, false, false},
                                            {-0.77, false, true}}) {
    const auto place = TestSettlement::under("clear", heat);
    const auto day = land::weather_of_day(place.timeline, sky::ZoneId::unzoned(), 3);
    EXPECT_EQ(std::pair(day.freezes, day.thaws), std::pair(freezes, thaws)) << heat;
  }
}

TEST(Ice, ClosesATemperateStreamInWinterAndOpensItEarlyInSpringSettledOrNot) {
  TestSettlement place(config::built_in_world());
  land::Land wild(std::make_shared<land::Origin>(Seed{1}, place.settings), {});
  const auto gauge = tile_at(plot_of(place.middle), place.context().ground.basin().gauge());
  const int depth = wild.tile(gauge, {place.timeline, place.now, game_of(place.settings)}).depth;
  for (const auto [until, is_frozen] : {std::pair{80, false}, {112, true}, {128, false}}) {
    place.run(static_cast<int>((day(until) - place.now) / play::kTick));
    const terrain::Tile unsettled =
        wild.tile(gauge, {place.timeline, place.now, game_of(place.settings)});
    EXPECT_EQ(unsettled.depth, depth);
    EXPECT_EQ(unsettled.frozen, is_frozen) << until;
    EXPECT_EQ(is_walkable(unsettled), is_frozen);
    EXPECT_EQ(place.context().ground[gauge].frozen, is_frozen) << until;
  }
  EXPECT_THAT(place.story(), testing::ContainsRegex("the stream froze.*the stream thawed"));
}

}  // namespace
}  // namespace almanac::test
