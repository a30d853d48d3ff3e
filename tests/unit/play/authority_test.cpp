// The server decides: what a client may see, and what it is refused.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "server/sim/game/play/moderation.hpp"
#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using play::Verb;
using terrain::Direction;
using terrain::Feature;
using terrain::Terrain;
using terrain::TilePos;
using testing::ElementsAre;

play::Input step(Direction direction) { return {.verb = Verb::kStep, .direction = direction}; }

RC_GTEST_PROP(Players, EachNewcomerCanPlantWhereTheyFirstStand, (std::uint64_t seed)) {
  TestGame game("", seed);
  for (int i = 0; i < 4; ++i) {
    TestConnection& connection = game.join(fmt::format("Player {}", i));
    RC_ASSERT(game.act(connection, {Verb::kPlant}) == "done");
    RC_ASSERT(connection.around.self.crop_growth == std::optional(0.0));
    if (i % 2 == 1)
      RC_ASSERT(game.act(connection, {.verb = Verb::kFound, .text = std::to_string(i)}) == "done");
  }
}

TEST(Players, ANameIsHeldByItsTokenUntilAnOperatorResetsIt) {
  TestGame game;
  TestConnection& first = game.join("Åsa", "right");
  game.act(first, {Verb::kPlant});
  EXPECT_EQ(game.join("ÅSA", "wrong").closed, "name_taken");
  EXPECT_EQ(first.closed, "");
  EXPECT_EQ(game.join("\x1b[2J").closed, "bad_text");
  EXPECT_EQ(game.join(std::string(33, 'x')).closed, "over_limit");
  TestConnection& second = game.join("åsa", "right");
  EXPECT_EQ(std::tuple(first.closed, second.around.terms.name, game.world.view().players),
            std::tuple("replaced", "Åsa", 1));

  must(play::ban(game.world.game(), *game.game, {}, {"åsa"}, true));
  game.restart();
  EXPECT_EQ(game.join("Åsa", "right").closed, "banned");
  must(play::ban(game.world.game(), *game.game, {}, {"åsa"}, false));
  must(play::reset(game.world.game(), *game.game, {}, "åsa", false));
  EXPECT_TRUE(game.join("Åsa", "new").around.self.crop_growth);
  EXPECT_EQ(game.join("Åsa", "right").closed, "name_taken");
}

TEST(Players, AFullWorldRefusesMore) {
  TestGame game("play.max_players = 1");
  game.join("Ann");
  EXPECT_EQ(game.join("Bob").closed, "world_full");
  EXPECT_EQ(game.join("Ann").closed, "");
  EXPECT_EQ(game.world.game().roster().all().size(), 1U);
}

TEST(Sight, OnlyWhatIsInSightIsSentAndEachTileOnce) {
  TestGame game(steady_world());
  game.world.force({.zone = "all", .state = sky::State::kFog});
  TestConnection& ann = game.join("Ann");
  TestConnection& bob = game.join("Bob");
  const TilePos start = ann.around.self.position;
  EXPECT_EQ(ann.tiles.size(), 137U);
  for (const auto& seen : ann.tiles) ASSERT_TRUE(is_within(seen.position, start, 6));
  game.look_around();
  EXPECT_EQ(ann.around.others.at(0).name, "Bob");
  game.act(ann, step(Direction::kEast));
  game.act(ann, step(Direction::kWest));
  EXPECT_EQ(ann.tiles.size(), 137U + 13);

  game.place(bob, TilePos{start.x + 7, start.y});
  EXPECT_EQ(game.act(bob, {Verb::kPlant}), "done");
  EXPECT_TRUE(ann.around.others.empty());
  EXPECT_EQ(ann.around.land.at(bob.around.self.position)->feature, Feature::kNone);
  game.act(ann, step(Direction::kEast));
  EXPECT_EQ(ann.around.land.at(bob.around.self.position)->feature, Feature::kCrop);
}

TEST(Sight, WalkingOutOfAZoneGivesTheSkyThatAFreshJoinGets) {
  TestGame game(steady_world(0, "zones = [{ id = 'z', biome = 'b', rect = [0, 0, 654, 999] }]"));
  game.world.force({.zone = "z", .state = sky::State::kSnow});
  TestConnection& ann = game.join("Ann");
  EXPECT_EQ(ann.around.frame.sky.weather.state(), sky::State::kSnow);
  game.act(ann, step(Direction::kEast));
  EXPECT_EQ(ann.around.frame.sky, game.world.sky("default"));
  EXPECT_EQ(ann.around.frame.sky, game.join("Ann").around.frame.sky);
}

TEST(Speech, CarriesAsFarAsTheWeatherLetsItAndCannotFlood) {
  TestGame game(steady_world());
  TestConnection& ann = game.join("Ann");
  TestConnection& bob = game.join("Bob");
  game.place(bob, TilePos{ann.around.self.position.x + 20, ann.around.self.position.y});
  const auto say = [&](const std::string& words) {
    return game.act(ann, {.verb = Verb::kSay, .text = words});
  };
  say("Привет");
  game.world.force({.zone = "all", .state = sky::State::kStorm});
  say("Lost in the wind");
  EXPECT_THAT(bob.remarks, ElementsAre("Ann: Привет"));
  EXPECT_EQ(say("a\x1b]0;title\a"), "bad_text");
  EXPECT_EQ(say(std::string(281, 'a')), "over_limit");
  EXPECT_THAT((std::array{say("3"), say("4"), say("5"), say("6")}),
              ElementsAre("done", "done", "done", "too_fast"));
}

TEST(Cheating, AFloodOfStepsIsNoFasterAndEndsInARefusal) {
  TestGame game(steady_world(0, "play.steps_per_second = 5"));
  TestConnection& ann = game.join("Ann");
  const TilePos start = ann.around.self.position;
  for (int i = 0; i < 20; ++i) game.send(ann, step(Direction::kEast));
  for (int i = 0; i < 19; ++i) game.tick();
  EXPECT_EQ(ann.around.self.position.x - start.x, 6)
      << "a second's five, and the one that is under way";
  EXPECT_EQ(std::ranges::count(ann.outcomes, Reason::kTooFast, &play::Outcome::refused), 12);
  for (int i = 0; i < 200; ++i) game.send(ann, step(Direction::kEast));
  EXPECT_EQ(ann.closed, "too_fast");
}

TEST(Cheating, WallsDeepWaterTheMapsEdgeAndDistanceAllHold) {
  TestGame game;
  TestConnection& ann = game.join("Ann");
  const auto is_refused = [&](const play::Input& input) {
    const game::Player before = game.player(ann);
    game.world.commit();
    auto reason = game.act(ann, input);
    return game.player(ann) == before && !game.world->has_changes() ? reason
                                                                    : "it changed something";
  };
  for (const Terrain terrain : {Terrain::kWall, Terrain::kWater}) {
    game.place(ann,
               [&](const auto& tile) { return tile.terrain == terrain && !is_walkable(tile); });
    while (ann.around.self.gait.swims)
      game.place(ann, toward(ann.around.self.position, Direction::kWest));
    EXPECT_EQ(is_refused(step(Direction::kEast)), "blocked");
  }
  game.place(ann, [](const auto& tile) { return tile.feature == Feature::kBerries; });
  const TilePos bush = ann.around.self.position;
  game.place(ann, TilePos{bush.x + 2, bush.y});
  for (const Verb verb : {Verb::kGather, Verb::kPlant, Verb::kHarvest, Verb::kDrink,
                          Verb::kLightFire, Verb::kClear}) {
    EXPECT_EQ(is_refused({.verb = verb, .target = bush}), "too_far") << sky::name(verb);
  }
  game.place(ann, TilePos{0, 0});
  EXPECT_EQ(is_refused(step(Direction::kNorth)), "blocked");
  EXPECT_EQ(is_refused({.verb = Verb::kPlant, .target = TilePos{-1, 0}}), "nothing_there");
  EXPECT_EQ(is_refused({Verb::kStep}), "bad_argument");
  EXPECT_EQ(is_refused({.verb = Verb::kFound, .text = "Edge"}), "not_a_glade");
  game.store_error = "disk full";
  EXPECT_EQ(is_refused({Verb::kEat}), "store_failing");
}

TEST(Cheating, AnothersSettlementAndCropsAreTheirs) {
  TestGame game(steady_world(0, "play.pack = { wood = 50, seeds = 5 }\nfarming.crop_hours = 1"));
  TestConnection& ann = game.join("Ann");
  TestConnection& bob = game.join("Bob");
  game.act(ann, {Verb::kPlant});
  game.world.advance(1h);
  EXPECT_EQ(game.act(bob, {Verb::kHarvest}), "not_yours");
  EXPECT_FALSE(bob.around.route_to(client::Destination::kCrop)) << "so no hint leads him to it";
  EXPECT_TRUE(ann.around.route_to(client::Destination::kCrop));
  EXPECT_EQ(game.act(bob, {.verb = Verb::kBuild, .building = terrain::Building::kGarden}),
            "not_yours");
  ASSERT_EQ(game.act(ann, {.verb = Verb::kFound, .text = "Annstead"}), "done");
  for (const Verb verb : {Verb::kPlant, Verb::kLightFire, Verb::kBuild, Verb::kFound}) {
    EXPECT_EQ(game.act(bob, {.verb = verb, .building = terrain::Building::kGarden, .text = "Mine"}),
              "not_yours")
        << sky::name(verb);
  }
  game.place(bob,
             [](const auto& tile) { return tile.feature == Feature::kBerries && tile.in_glade; });
  EXPECT_EQ(game.act(bob, {Verb::kGather}), "not_yours");
  EXPECT_EQ(bob.around.self.settlement->stock, terrain::Goods());
  for (TestConnection* connection : {&bob, &ann}) {
    game.place(*connection, [](const auto& tile) {
      return tile.terrain == Terrain::kYoungForest && tile.feature == Feature::kNone &&
             tile.in_glade;
    });
    EXPECT_EQ(game.act(*connection, {Verb::kClear}), connection == &ann ? "done" : "not_yours");
  }
  EXPECT_EQ(std::pair(ann.around.here().terrain, ann.around.self.pack[terrain::Good::kWood]),
            std::pair(Terrain::kMeadow, 53));
}

TEST(Players, HarvestTheirOwnCropBesideAnothersAndOnLandSettledSince) {
  TestGame game(steady_world(0, "farming.crop_hours = 1"));
  TestConnection& ann = game.join("Ann");
  TestConnection& bob = game.join("Bob");
  for (TestConnection* connection : {&ann, &bob}) game.act(*connection, {Verb::kPlant});
  ASSERT_EQ(game.act(bob, {.verb = Verb::kFound, .text = "Grab"}), "done");
  game.world.advance(1h);
  game.place(ann, bob.around.self.position);
  EXPECT_EQ(game.act(ann, {Verb::kHarvest}), "done");
  EXPECT_TRUE(is_ripe(ann.around.here()));
  EXPECT_EQ(game.act(ann, {Verb::kHarvest}), "not_yours");
}

RC_GTEST_PROP(Cheating, ARefusedInputChangesNothingAndWhatIsDoneSurvivesARestart,
              (std::uint64_t seed)) {
  Chance chance(seed);
  TestGame game("play = { skips = false, pack = { wood = 9, seeds = 9 } }\nfarming.crop_hours = 1",
                seed);
  TestConnection& ann = game.join("Ann");
  const auto state = [&] {
    const auto* home = game.world.game().settlements().on({16, 16});
    game::Player player = *game.world.game().roster().find("Ann");
    player.last_seen = {};
    player.last_played = {};
    return std::tuple(player, game.world.plot({16, 16}).tiles,
                      home == nullptr ? game::Settlement() : *home);
  };
  for (int i = 0; i < 80; ++i) {
    play::Input input{.verb = chance.one_in(3) ? Verb::kStep : chance.among(sky::kAll<Verb>),
                      .direction = chance.among(sky::kAll<Direction>),
                      .building = chance.among(sky::kAll<terrain::Building>),
                      .text = "Home"};
    if (chance.one_in(4))
      input.target = toward(toward(ann.around.self.position, *input.direction),
                            chance.among(sky::kAll<Direction>));
    if (chance.one_in(10)) game.world.advance(chance.below(2h));
    const auto before = state();
    if (game.act(ann, input) != "done") RC_ASSERT((state() == before));
  }
  const auto before = state();
  game.restart();
  RC_ASSERT((state() == before));
}

}  // namespace
}  // namespace almanac::test
