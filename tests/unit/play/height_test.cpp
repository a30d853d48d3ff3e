// The bundled game on a map with heights and painted zones.
#include <gmock/gmock.h>

#include "tests/support/made_map.hpp"
#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

// It is always clear, and 10°C at sea level. The eastern half of the map is 2,000 m up.
config::Settings lowland_and_plateau(std::uint16_t western_paint = 0) {
  return settings_with(
      R"(
    map = { heights = "h.png", height_range_m = [0, 2000], zones = "z.png" }
    zones = [{ id = "rocks", biome = "stony", colour = "#888" }]
    crops = [{ id = "greens", hours = 10, grows_above_c = 4, dies_below_c = 0 }]
    play = { pack = { seeds = 9 }, thirst_hours = 10000 }
    biomes.b.weather_weights.clear = 1
    biomes.stony = { weather_weights.clear = 1, terrain_weights.stone = 1 }
    [weather]
    default_biome_id = "b"
    temp_at_zero_c = 10
    freezing_threshold = -0.6
    thaw_threshold = -0.5
    jitter = 0
    diurnal_amplitude = 0
    season_heat = { spring = 0, summer = 0 })",
      {{sky::Layer::kHeights, grey_raster(64, 1, [](double east, double) { return east > 0.5; })},
       {sky::Layer::kZones, {2, 2, 1, {{136, 136, 136}}, {0, 0, western_paint, 0}}}});
}

TEST(GameOnAMap, GivesPlayersCropsAndPondsTheWeatherOfTheirGround) {
  TestGame game;
  game.world.reload(lowland_and_plateau());
  game.world.advance(20 * kDay);
  TestConnection& ann = game.join("Ann");
  for (const bool is_high : {false, true}) {
    game.place(ann, terrain::TilePos{is_high ? 1'000 : 300, 480});
    game.place(ann, [](const terrain::Tile& tile) {
      return tile.terrain == terrain::Terrain::kMeadow && tile.feature == terrain::Feature::kNone;
    });
    ASSERT_EQ(game.act(ann, {.verb = play::Verb::kPlant, .crop = "greens"}), "done");
    const terrain::TilePos at = game.player(ann).position;
    game.world.advance(11 * kHour);
    EXPECT_EQ(is_ripe(game.world.tile(at)), !is_high);
    EXPECT_EQ(game.world.thing(at).is_living_crop(), !is_high);
    EXPECT_EQ(play::SkyCache(game.world.game()).at(at).altitude_m, is_high ? 2'000 : 0);
    game.place(ann, [](const terrain::Tile& tile) {
      return tile.terrain == terrain::Terrain::kWater && tile.depth > 1;
    });
    EXPECT_EQ(game.world.tile(game.player(ann).position).frozen, is_high);
  }
}

TEST(GameOnAMap, KeepsTheLandThatItsFirstPictureGave) {
  TestWorld world(lowland_and_plateau(1));
  const auto stone_in = [&](terrain::PlotId plot) {
    return std::ranges::count(world.plot(plot).tiles, terrain::Terrain::kStone,
                              &terrain::Tile::terrain);
  };
  const auto painted = stone_in({5, 25});
  EXPECT_GT(painted, 2 * stone_in({5, 5}));
  world.set(kFirstMoment);
  world.reload(lowland_and_plateau(0));
  world.restart();
  EXPECT_EQ(world.view().timeline->revisions.size(), 1U);
  EXPECT_EQ(stone_in({5, 25}), painted);
}

}  // namespace
}  // namespace almanac::test
