// Kinds of crop, their care, and the warnings about them; and finds.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "shared/game/config/world_file.hpp"
#include "shared/wire/game/play.hpp"
#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using play::Verb;
using terrain::Condition;
using terrain::Good;
using terrain::Harm;
using terrain::TilePos;
using testing::HasSubstr;
using testing::IsEmpty;

// It is 16°C and clear from 08:00, unless a test forces something else.
constexpr std::string_view kCropRules = R"(
  [weather.kinds.frost]
  like = "clear"
  heat_delta = -1
  [[crops]]
  id = "greens"
  look = "greens"
  hours = 10
  food = 3
  grows_above_c = 4
  dies_below_c = 0
  keeps_hours = 6
  [[crops]]
  id = "grain"
  hours = 30
  storm_hours = 2
  dry_hours = 12
  wilt_hours = 6
  [[crops]]
  id = "roots"
  look = "roots"
  hours = 20
  grows_above_c = 4
  [[finds]]
  good = "mushrooms"
  weather = "rain"
  after_hours = 2
  lasts_hours = 10
  amount = 7
  [[finds]]
  good = "glass"
  lasts_hours = 30)";

std::string crop_world() {
  return fmt::format(R"(
    play = {{ pack = {{ wood = 2, seeds = 9 }}, forecast_hours = 40, thirst_hours = 10000 }}
    biomes.b.weather_weights.clear = 1
    [weather]
    jitter = 0
    diurnal_amplitude = 0
    blend_minutes = 0
    season_heat.spring = 0
    {})",
                     kCropRules);
}

class Crops : public testing::Test {
 protected:
  std::string plant(const std::string& kind) {
    return game.act(ann, {.verb = Verb::kPlant, .crop = kind});
  }
  void bring(const std::string& kind, int in_hours, int for_hours) {
    game.world.force({.zone = "all",
                      .start = game.world.now() + in_hours * kHour,
                      .length = for_hours * kHour,
                      .kind = kind});
  }
  void pass(int hours) {
    game.world.advance(hours * kHour);
    game.act(ann, {Verb::kLook});
  }
  const std::string& answer() const { return ann.outcomes.back().text; }
  const std::vector<play::Threat>& warnings() const { return ann.around.prospects.warnings; }
  Condition condition() const { return ann.around.here().condition; }

  TestGame game{crop_world()};
  TestConnection& ann = game.join("Ann");
};

TEST_F(Crops, RipenByTheirRowAndThenRot) {
  ASSERT_EQ(plant("Greens"), "done");
  EXPECT_EQ(answer(), "You plant the greens: ripe at 18:00.");
  EXPECT_EQ(warnings().at(0).text,
            "Rot tomorrow at 00:00 threatens 1 patch of greens. Harvest it.");
  pass(9);
  EXPECT_EQ(game.act(ann, {Verb::kHarvest}), "not_ripe");
  pass(6);
  EXPECT_TRUE(is_ripe(ann.around.here()));
  pass(1);
  EXPECT_EQ(client::describe(ann.around.here(), ann.around.terms), "meadow, dead greens");
  ASSERT_EQ(game.act(ann, {Verb::kHarvest}), "done");
  EXPECT_EQ(ann.around.self.pack[Good::kFood], 0);

  ASSERT_EQ(plant(""), "done");
  pass(10);
  ASSERT_EQ(game.act(ann, {Verb::kHarvest}), "done");
  EXPECT_EQ(answer(), "You harvest 3 food and 2 seeds.");
}

TEST_F(Crops, AnUnknownKindIsRefusedAndCostsNoSeed) {
  EXPECT_EQ(plant("grian"), "unknown_name");
  EXPECT_THAT(answer(), HasSubstr("grain"));
  EXPECT_EQ(ann.around.self.pack[Good::kSeeds], 9);

  TestGame plain;
  TestConnection& bo = plain.join("Bo");
  EXPECT_EQ(plain.act(bo, {.verb = Verb::kPlant, .crop = "grain"}), "unknown_name");
  EXPECT_EQ(plain.act(bo, {Verb::kPlant}), "done");
  EXPECT_EQ(plain.act(bo, {Verb::kCover}), "nothing_there");
  EXPECT_EQ(bo.around.terms.crops.at(bo.around.here().crop - 1).id, "crop");
}

TEST_F(Crops, FrostKillsAtTheHourOfItsWarning) {
  bring("frost", 3, 4);
  ASSERT_EQ(plant("greens"), "done");
  EXPECT_THAT(answer(), HasSubstr("if covered for frost at 12:00"));
  EXPECT_EQ(warnings().at(0).text,
            "Frost at 12:00 threatens 1 patch of greens. Cover or harvest it.");
  pass(3);
  EXPECT_EQ(condition(), Condition::kSound);
  pass(1);
  EXPECT_EQ(condition(), Condition::kDead);
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Crops, ACoverCostsWoodSavesFromFrostAndHalvesGrowth) {
  bring("frost", 2, 4);
  ASSERT_EQ(plant("greens"), "done");
  ASSERT_EQ(game.act(ann, {Verb::kCover}), "done");
  EXPECT_EQ(ann.around.self.pack[Good::kWood], 1);
  EXPECT_EQ(std::ranges::count(warnings(), Harm::kFrost, &play::Threat::harm), 0);
  EXPECT_EQ(game.act(ann, {Verb::kCover}), "nothing_there");
  pass(8);
  EXPECT_EQ(condition(), Condition::kCovered);
  EXPECT_EQ(ann.around.self.crop_growth, 0.2);  // four warm hours of ten, at half the rate
}

TEST_F(Crops, AHardyOneOnlyStandsStillInTheCold) {
  bring("frost", 0, 30);
  ASSERT_EQ(plant("roots"), "done");
  pass(30);
  EXPECT_EQ(ann.around.self.crop_growth, 0);
  pass(20);
  EXPECT_TRUE(is_ripe(ann.around.here()));
}

TEST_F(Crops, AStormFlattensGrain) {
  bring("storm", 1, 2);
  ASSERT_EQ(plant("grain"), "done");
  EXPECT_EQ(warnings().at(0).text,
            "A storm at 11:00 threatens 1 patch of grain. Cover or harvest it.");
  pass(3);
  EXPECT_EQ(condition(), Condition::kDead);
}

TEST_F(Crops, ADrySpellStopsAndThenKillsUnlessItIsWatered) {
  ASSERT_EQ(plant("grain"), "done");
  EXPECT_EQ(answer(), "You plant the grain: ripe tomorrow at 16:00, if watered.");
  EXPECT_EQ(
      warnings().at(0).text,
      "A dry spell tomorrow at 02:00 threatens 1 patch of grain. Once the soil is dry, water it.");
  pass(17);
  EXPECT_EQ(condition(), Condition::kDry);
  EXPECT_EQ(ann.around.self.crop_growth, 11.0 / 30);
  const double thirst = ann.around.self.thirst;
  ASSERT_EQ(game.act(ann, {Verb::kWater}), "done");
  EXPECT_DOUBLE_EQ(ann.around.self.thirst, thirst - 20);
  pass(17);
  EXPECT_EQ(condition(), Condition::kDry);
  pass(1);
  EXPECT_EQ(condition(), Condition::kDead);
}

TEST_F(Crops, AreNotWarnedOfBeyondTheForecast) {
  bring("frost", 45, 2);
  auto rules = game.world.settings;
  game_of(rules).crops[0].keeps_hours = 0;
  game.world.reload(rules);
  ASSERT_EQ(plant("greens"), "done");
  EXPECT_THAT(warnings(), IsEmpty());
  pass(6);
  EXPECT_EQ(warnings().at(0).text,
            "Frost in 2 days at 06:00 threatens 1 patch of greens. Cover it in the 18 hours "
            "before, or harvest it.");
}

TEST_F(Crops, KeepTheirRowThroughAReloadAndACrash) {
  ASSERT_EQ(plant("greens"), "done");
  auto rules = game.world.settings;
  game_of(rules).crops.erase(game_of(rules).crops.begin());
  game.world.reload(rules);
  game.world.advance(10 * kHour);
  game.crash();
  TestConnection& back = game.join("Ann");
  EXPECT_EQ(back.around.self.crop_kind, "greens");
  ASSERT_EQ(game.act(back, {Verb::kHarvest}), "done");
  EXPECT_EQ(back.around.self.pack[Good::kFood], 3);
}

TEST_F(Crops, ReachAClientWholeInEitherFormOfTiles) {
  ASSERT_EQ(plant("greens"), "done");
  ASSERT_EQ(game.act(ann, {Verb::kCover}), "done");
  const play::Update sent{.terms = ann.around.terms,
                          .self = ann.around.self,
                          .tiles = {{ann.around.self.position, ann.around.here()}},
                          .prospects = ann.around.prospects};
  const play::Update got = wire::decode(wire::encode(sent));
  ASSERT_EQ(got.tiles.size(), 1);
  EXPECT_EQ(got.tiles[0].tile, ann.around.here());
  EXPECT_EQ(got.terms.value().crops, game_of(game.world.settings).crops);
  EXPECT_EQ(got.prospects, sent.prospects);
  EXPECT_TRUE(wire::encode(sent).tiles().empty());

  const auto spelt_out = wire::encode(sent, wire::TileForm::kMessages);
  EXPECT_EQ(spelt_out.tiles(0).condition(), v1::CONDITION_COVERED);
  EXPECT_EQ(spelt_out.tiles(0).crop(), ann.around.here().crop);
}

TEST_F(Crops, MushroomsComeAfterEnoughRainAreGatheredOnceAndGo) {
  const terrain::PlotId plot = plot_of(ann.around.self.position);
  const auto mushrooms = [&] {
    std::vector<TilePos> found;
    for (int index = 0; index < terrain::kPlotTiles; ++index) {
      if (game.world.tile(tile_at(plot, index)).feature == terrain::Feature::kMushrooms)
        found.push_back(tile_at(plot, index));
    }
    return found;
  };
  bring("rain", 0, 3);
  pass(1);
  EXPECT_THAT(mushrooms(), IsEmpty());
  pass(1);
  const auto all = mushrooms();
  ASSERT_EQ(all.size(), 3);
  game.place(ann, all[0]);
  ASSERT_EQ(game.act(ann, {Verb::kGather}), "done");
  game.crash();
  EXPECT_EQ(game.join("Ann").around.self.pack[Good::kMushrooms], 7);
  game.world.advance(9 * kHour);
  EXPECT_EQ(mushrooms().size(), 2);
  game.world.advance(3 * kHour);
  EXPECT_THAT(mushrooms(), IsEmpty());
  bring("rain", 0, 3);
  game.world.advance(2 * kHour);
  EXPECT_EQ(mushrooms(), all);
}

TEST_F(Crops, GlassLiesWhereLightningStruck) {
  const GameTime start = game.world.now();
  bring("storm", 0, 6);
  pass(6);
  const terrain::PlotId plot = plot_of(ann.around.self.position);
  const sky::Position corner = position_of(tile_at(plot, 0));
  const auto strikes = must(lightning(*game.world.view().timeline, {corner.x, corner.y, 40, 30},
                                      {start, game.world.now()}));
  int pieces = 0;
  for (int index = 0; index < terrain::kPlotTiles; ++index) {
    if (game.world.tile(tile_at(plot, index)).feature != terrain::Feature::kGlass) continue;
    ++pieces;
    EXPECT_GT(
        std::ranges::count(strikes, position_of(tile_at(plot, index)), &sky::Strike::position), 0);
  }
  EXPECT_GT(pieces, 0);
}

RC_GTEST_PROP(CropWarnings, ComeTrueToTheHourAndNoCropDiesWithoutOne, (std::uint64_t seed)) {
  Chance chance(seed);
  TestGame game(config::write_world(must(config::load_preset("homestead"))), seed);
  game.world.set(game.world.now() + chance.below(30 * kDay));
  TestConnection& ann = game.join("Ann");
  RC_ASSERT(game.act(ann, {.verb = Verb::kPlant,
                           .crop = chance.among(game_of(game.world.settings).crops).id}) == "done");
  const auto warnings = ann.around.prospects.warnings;
  for (const GameTime end = game.world.now() + 36 * kHour; game.world.now() < end;) {
    game.world.advance(std::min(end - game.world.now(), kInstant + chance.below(12 * kHour)));
    if (chance.one_in(2)) game.tick();
  }
  const auto death = game.world.thing(ann.around.self.position).crop.value().death;
  RC_ASSERT(warnings.size() == (death ? 1U : 0U));
  if (!death) return;
  RC_ASSERT(warnings[0].harm == death->cause);
  RC_ASSERT(warnings[0].time == death->time);
}

}  // namespace
}  // namespace almanac::test
