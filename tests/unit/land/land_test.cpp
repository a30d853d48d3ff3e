#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "server/sim/game/land/glades.hpp"
#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using play::Verb;
using terrain::Feature;
using terrain::PlotId;
using terrain::Terrain;
using terrain::TilePos;

land::Generated generated(std::uint64_t seed, PlotId plot,
                          const config::Settings& settings = config::built_in_world()) {
  return land::generate(settings, sky::CompiledSky(Seed{seed}, {}, settings.sky), plot);
}

RC_GTEST_PROP(Land, EverySourceCanBeWalkedToFromTheBorder, (std::uint64_t seed)) {
  Chance chance(seed);
  const auto tiles =
      generated(seed, {static_cast<int>(chance.below(32)), static_cast<int>(chance.below(32))})
          .tiles;
  client::KnownLand known;
  for (int index = 0; index < terrain::kPlotTiles; ++index)
    known.learn(terrain::tile_at({}, index), tiles[index]);
  for (int index = 0; index < terrain::kPlotTiles; ++index) {
    const TilePos at = terrain::tile_at({}, index);
    if (at.x % 39 == 0 || at.y % 29 == 0) RC_ASSERT(is_walkable(tiles[index]));
    if (tiles[index].feature != Feature::kNone)
      RC_ASSERT(known.route({0, 0}, at, 0, {1, 1}).has_value());
  }
}

TEST(Land, AGladeIsAClearingWithAFordInARingThatHasEverything) {
  sky::Table<Terrain, double> ring;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const auto tiles = generated(seed, {16, 16}).tiles;
    std::set<Feature> features;
    std::set<bool> stream_is_walkable;
    for (int index = 0; index < terrain::kPlotTiles; ++index) {
      const auto& tile = tiles[index];
      const TilePos at = terrain::tile_at({}, index);
      if (at.y == 15) ASSERT_TRUE(is_walkable(tile)) << "the trail, seed " << seed;
      if (!tile.in_glade) continue;
      features.insert(tile.feature);
      if (tile.terrain == Terrain::kWater) {
        stream_is_walkable.insert(is_walkable(tile));
      } else if (is_within(at, {20, 15}, 5)) {
        ASSERT_TRUE(is_open_meadow(tile));
      } else if (at.y != 15) {
        ++ring[tile.terrain];
      }
    }
    ASSERT_EQ(features.size(), 6U) << "seed " << seed;
    ASSERT_EQ(stream_is_walkable.size(), 2U) << "seed " << seed;
  }
  const double all = std::accumulate(ring.values.begin(), ring.values.end(), 0.0);
  EXPECT_NEAR((ring[Terrain::kYoungForest] + ring[Terrain::kAncientForest]) / all, 0.65, 0.02);
  EXPECT_NEAR(ring[Terrain::kStone] / all, 0.10, 0.02);
}

TEST(Land, WildernessHasItsBiomesMixAndSomeWall) {
  const auto settings = settings_of("biomes.b.terrain_weights = { meadow = 1, stone = 3 }");
  sky::Table<Terrain, double> counts;
  double all = 0;
  for (int x = 0; x < 200; ++x) {
    const PlotId plot{x % 32, x / 32};
    if (land::has_glade(Seed{1}, {}, plot)) continue;
    for (const auto& tile : generated(1, plot, settings).tiles) ++counts[tile.terrain];
    all += terrain::kPlotTiles;
  }
  EXPECT_NEAR(counts[Terrain::kMeadow] / all, 0.245, 0.02);
  EXPECT_NEAR(counts[Terrain::kWall] / all, 0.02, 0.004);
  EXPECT_EQ(counts[Terrain::kWater], 0);
}

TEST(Land, TerrainVersion1NeverChanges) {
  const auto settings = must(config::load_world(source_path("docs/roll-vectors.toml")));
  std::uint64_t sum = 0;
  for (const PlotId plot : {PlotId{0, 0}, PlotId{16, 16}, PlotId{31, 7}}) {
    for (const auto& tile : generated(42, plot, settings).tiles) {
      for (const int part :
           {int{raw(tile.terrain)}, int{raw(tile.feature)}, int{tile.depth}, int{tile.level}})
        sum = sum * 1'000'003 + part;
    }
  }
  EXPECT_EQ(sum, 2911891117746630312U);
}

TEST(Land, KeepsItsTerrainWhenTheZonesChange) {
  TestWorld world;
  const auto before = world.plot({10, 16}).tiles;
  world.reload(settings_of("biomes.sea.terrain_weights.water = 1"));
  world.restart();
  EXPECT_EQ(world.plot({10, 16}).tiles, before);
}

struct Farm {
  explicit Farm(std::uint64_t seed, std::string_view rules = "farming.crop_hours = 20000")
      : game(rules, seed) {
    TestConnection& connection = game.join("Ann");
    spot = connection.around.self.position;
    game.act(connection, {Verb::kPlant});
  }

  land::Thing crop() { return game.world.thing(spot); }
  double hours() { return static_cast<double>(crop().progress) / 1e6 / kHour.count(); }

  TestGame game;
  TilePos spot;
};

RC_GTEST_PROP(Crop, GrowsTheSameWatchedLeftAloneOrSkipped, (std::uint64_t seed)) {
  Chance chance(seed);
  const std::string rules =
      std::string("farming.crop_hours = 20000\n") + (chance.one_in(2) ? "[weather.fronts]" : "");
  Farm watched(seed, rules);
  Farm alone(seed, rules);
  Farm skipped(seed, rules);
  alone.game.restart();
  for (int stretch = 0; stretch < 3; ++stretch) {
    world::Force force{.zone = "all",
                       .state = chance.among(sky::kAll<sky::State>),
                       .start = watched.game.world.now() + chance.below(kDay),
                       .length = 1ms + chance.below(2 * kDay)};
    if (chance.one_in(2)) force.course = {position_of(watched.spot), 100, {}, 10};
    const GameTime end = watched.game.world.now() + 1ms + chance.below(4 * kDay);
    for (Farm* farm : {&watched, &alone, &skipped}) farm->game.world.force(force);
    while (watched.game.world.now() < end) {
      watched.game.world.advance(std::min(end - watched.game.world.now(), chance.below(9h)));
      watched.game.tick();
    }
    alone.game.world.advance(end - alone.game.world.now());
    skipped.game.world.set(end);
  }
  RC_ASSERT(watched.crop().progress > 0);
  RC_ASSERT(alone.crop().progress == watched.crop().progress);
  RC_ASSERT(skipped.crop().progress == watched.crop().progress);
}

TEST(Crop, SumsTheWeatherAtItsTileAndItsPastIsNeverRewritten) {
  Farm farm(1, steady_world(0, "farming.crop_hours = 20000"));
  TestWorld& world = farm.game.world;
  farm.game.restart();
  world.advance(240h);
  world.force({.zone = "default", .state = sky::State::kRain, .length = 10h});
  EXPECT_DOUBLE_EQ(farm.hours(), 240);
  world.advance(20h);
  auto faster = world.settings;
  faster.sky.weather.growth_mult[sky::State::kClear] = sky::Micro(2);
  world.reload(faster);
  world.advance(1h);
  farm.game.restart();
  EXPECT_DOUBLE_EQ(farm.hours(), 240 + 13 + 10 + 2);
}

TEST(Crop, KeepsItsGrowthThroughARewindAndOmitsAGap) {
  Farm farm(1, steady_world(0, "farming.crop_hours = 20000"));
  TestWorld& world = farm.game.world;
  world.advance(50h);
  world.set(day(0));
  farm.game.restart();
  world.advance(1h);
  EXPECT_DOUBLE_EQ(farm.hours(), 51);
  world.set(day(9000));
  EXPECT_DOUBLE_EQ(farm.hours(), 51 + 120 * 24);
}

TEST(Land, RainDelaysAWildPlantWhichReturnsInStages) {
  for (const bool rains : {false, true}) {
    TestGame game(steady_world());
    TestConnection& ann = game.join("Ann");
    game.place(ann, [](const auto& tile) { return tile.feature == Feature::kWildPlant; });
    if (rains) game.world.force({.zone = "all", .state = sky::State::kRain});
    ASSERT_EQ(game.act(ann, {Verb::kHarvest}), "done");
    std::set<int> stages;
    int hours = 0;
    for (; !is_ripe(ann.around.here()); ++hours) {
      stages.insert(ann.around.here().level);
      game.world.advance(1h);
      game.look_around();
    }
    EXPECT_EQ(hours, rains ? 63 : 48);
    EXPECT_EQ(stages.size(), 4U);
  }
}

TEST(Land, ASourceYieldsFiveAndRegainsOneAtEachDawn) {
  for (const auto& [feature, cap] :
       {std::pair(Feature::kDeadwood, 10), std::pair(Feature::kFineWood, 5)}) {
    TestGame game(steady_world());
    TestConnection& ann = game.join("Ann");
    game.place(ann, [wanted = feature](const auto& tile) { return tile.feature == wanted; });
    ASSERT_EQ(game.act(ann, {Verb::kGather}), "done");
    for (const auto& [time, regained] : {std::pair(day(1) + 6h - 1ms, 0), std::pair(day(1) + 6h, 1),
                                         std::pair(day(3) + 7h, 3), std::pair(day(30), 5)}) {
      game.world.set(time);
      game.tick();
      EXPECT_EQ(ann.around.here().level, cap - 5 + regained);
    }
  }
}

}  // namespace
}  // namespace almanac::test
