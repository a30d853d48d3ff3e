#include <gmock/gmock.h>

#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using play::Verb;
using sky::State;
using terrain::Building;
using terrain::Feature;
using terrain::Good;
using terrain::TilePos;
using testing::DoubleNear;
using testing::ElementsAre;

// Points of thirst, hunger and stamina gained in an hour.
std::array<double, 3> hourly(TestGame& game, TestConnection& connection) {
  game::Player& player = game.player(connection);
  player.thirst = player.hunger = player.stamina = game::Need(50);
  game.world.advance(1h);
  game.tick();
  return {player.thirst.points() - 50, player.hunger.points() - 50, player.stamina.points() - 50};
}

auto rates(double thirst, double hunger, double stamina) {
  return ElementsAre(DoubleNear(-100 / 18.0 * thirst, 1e-4), DoubleNear(-100 / 36.0 * hunger, 1e-4),
                     DoubleNear(25 * stamina, 1e-4));
}

TilePos build(TestGame& game, TestConnection& connection, Building building) {
  game.place(connection, terrain::middle_of(plot_of(connection.around.self.position)));
  game.act(connection, {.verb = Verb::kFound, .text = "Home"});
  game.place(connection, terrain::is_open_meadow);
  EXPECT_EQ(game.act(connection, {.verb = Verb::kBuild, .building = building}), "done");
  EXPECT_FALSE(connection.around.self.sheltered) << "it is not finished";
  while (connection.outcomes.back().unfinished) game.act(connection, {Verb::kBuild});
  return connection.around.self.position;
}

TEST(Needs, HeatDrainsThirstAndColdDrainsHungerUnlessSheltered) {
  for (const auto& [heat, mults] :
       {std::pair(0.0, std::array{1.0, 1.0, 1.0}), std::pair(0.9, std::array{1.6, 1.0, 1.0}),
        std::pair(-1.0, std::array{1.0, 1.35, 0.75})}) {
    TestGame game(steady_world(heat));
    TestConnection& ann = game.join("Ann");
    EXPECT_THAT(hourly(game, ann), rates(mults[0], mults[1], mults[2]));
    EXPECT_EQ(describe_needs(ann.around)[0].cause, heat > 0 ? "x1.6: hot" : "");
    build(game, ann, Building::kDwelling);
    EXPECT_THAT(hourly(game, ann), rates(1, 1, 1));
    EXPECT_EQ(ann.around.frame.sky.heat, heat) << "the temperature still shows";
  }
}

TEST(Needs, ShelterIsTwoStepsFromAnyBuildingButAGarden) {
  for (const Building building : sky::kAll<Building>) {
    if (facts_of(building).needs_unlocking) continue;
    TestGame game(steady_world());
    TestConnection& ann = game.join("Ann");
    const TilePos site = build(game, ann, building);
    const auto stock = ann.around.self.settlement->stock;
    constexpr std::array kCosts{std::pair(10, 0), std::pair(10, 10), std::pair(5, 0),
                                std::pair(15, 5)};
    EXPECT_EQ(std::pair(30 - stock[Good::kWood], 10 - stock[Good::kStone]),
              kCosts.at(raw(building)));
    for (const TilePos offset : {TilePos{-2, 0}, TilePos{1, 1}, TilePos{-2, 1}, TilePos{0, 3}}) {
      game.place(ann, TilePos{site.x + offset.x, site.y + offset.y});
      EXPECT_EQ(ann.around.self.sheltered,
                building != Building::kGarden && steps_between(offset, {}) <= 2);
    }
  }
}

TEST(Needs, AreTheSameForAnyStepSizeAndRestWhileAwayOrSkipped) {
  TestGame stepped("world_clock.start = '100d'");
  TestGame at_once("world_clock.start = '100d'");
  TestConnection& ann = stepped.join("Ann");
  TestConnection& twin = at_once.join("Ann");
  for (Chance chance(1); stepped.world.now() < day(100.3);)
    stepped.world.advance(chance.below(20min));
  at_once.world.advance(stepped.world.now() - day(100));
  const game::Player before = stepped.player(ann);
  EXPECT_EQ(at_once.player(twin), before);

  stepped.world.set(day(200));
  stepped.restart();
  stepped.world.advance(30h);
  game::Player after = stepped.player(stepped.join("ann"));
  after.last_seen = before.last_seen;
  after.last_played = before.last_played;
  EXPECT_EQ(after, before);
}

TEST(Needs, AnEmptyOneHalvesSpeedAndStopsHeavyWork) {
  TestGame game(steady_world());
  TestConnection& ann = game.join("Ann");
  game.place(ann, [](const auto& tile) { return tile.feature == Feature::kRocks; });
  const auto usual = ann.around.self.gait.step;
  game.world.advance(13h);
  EXPECT_EQ(game.act(ann, {Verb::kGather}), "exhausted");
  EXPECT_NEAR(ann.around.self.gait.step.count(), 2 * usual.count(), 1);
  game.place(ann, terrain::is_drinkable);
  EXPECT_EQ(game.act(ann, {Verb::kDrink}), "done");
  EXPECT_EQ(ann.around.self.thirst, 100);
  EXPECT_EQ(ann.around.self.gait.step, usual);
}

TEST(Needs, ForagingFollowsTheSeasonAndStopsAtSixty) {
  TestGame game(steady_world());
  TestConnection& ann = game.join("Ann");
  for (const int yield : {5, 8, 6, 3}) {
    game.player(ann).hunger = game::Need(10);
    game.act(ann, {Verb::kForage});
    EXPECT_EQ(ann.around.self.hunger, 10 + yield);
    game.world.set(game.world.now() + 30 * kDay);
  }
  game.player(ann).hunger = game::Need(58);
  game.act(ann, {Verb::kForage});
  EXPECT_EQ(ann.around.self.hunger, 60);
  EXPECT_EQ(game.act(ann, {Verb::kForage}), "not_needed");
  EXPECT_EQ(game.act(ann, {Verb::kEat}), "done");
  EXPECT_EQ(std::pair(ann.around.self.hunger, ann.around.self.pack[Good::kFood]),
            std::pair(75.0, 1));
}

TEST(Campfire, CancelsColdUntilItBurnsOutOrRainPutsItOut) {
  TestGame game(steady_world(-1, "play.pack.wood = 6"));
  TestConnection& ann = game.join("Ann");
  EXPECT_EQ(game.act(ann, {Verb::kLightFire}), "done");
  EXPECT_THAT(hourly(game, ann), rates(1, 1, 1));
  game.world.advance(5h);
  game.look_around();
  EXPECT_FALSE(ann.around.self.warmed);

  EXPECT_EQ(game.act(ann, {Verb::kLightFire}), "done");
  game.world.force({.zone = "all", .state = State::kRain, .length = 1s});
  EXPECT_EQ(game.act(ann, {Verb::kLightFire}), "raining");
  EXPECT_EQ(ann.around.here().feature, Feature::kNone);
  game.world.advance(1min);
  EXPECT_EQ(game.act(ann, {Verb::kLightFire}), "not_enough");
  EXPECT_FALSE(ann.around.self.warmed);
}

TEST(Weather, SetsSpeedSightAndEarshot) {
  TestGame game(steady_world(0, "play.steps_per_second = 5"));
  TestConnection& ann = game.join("Ann");
  const auto under = [&](State state) {
    game.world.force({.zone = "all", .state = state});
    game.look_around();
    const auto& self = ann.around.self;
    return std::array<std::int64_t, 4>{self.gait.step.count(), self.gait.step_on_stone.count(),
                                       self.sight, self.earshot};
  };
  EXPECT_THAT(under(State::kRain), ElementsAre(211, 421, 21, 28));
  EXPECT_THAT(under(State::kSnow), ElementsAre(267, 267, 22, 24));
  EXPECT_THAT(under(State::kFog), ElementsAre(200, 200, 6, 32));
  EXPECT_THAT(under(State::kClear), ElementsAre(200, 200, 24, 40));
  game.world.set(day(1));
  EXPECT_THAT(under(State::kClear), ElementsAre(200, 200, 7, 40));
}

TEST(Lightning, MarksItsTileTenSecondsAheadAndTakesTheStaminaOfWhoeverStays) {
  for (const bool sheltered : {false, true}) {
    TestGame game(steady_world());
    TestConnection& stays = game.join("Stays");
    TestConnection& moves = game.join("Moves");
    game.world.force({.zone = "all", .state = State::kStorm, .intensity = 1});
    const auto strike =
        must(lightning(*game.world.view().timeline, {640, 480, 40, 30}, {day(0.4), day(0.7)}))
            .at(0);
    const TilePos tile{static_cast<int>(strike.position.x), static_cast<int>(strike.position.y)};
    if (sheltered)
      game.world.game().put(tile, {.feature = Feature::kDwelling, .progress = 100, .goal = 100});
    game.world.set(strike.time - 11min);
    game.place(stays, tile);
    game.place(moves, TilePos{tile.x + 1, tile.y});
    must(resume(*game.world, {}));
    game.tick(900ms);
    EXPECT_FALSE(stays.around.is_marked(tile));
    game.tick(250ms);
    EXPECT_TRUE(moves.around.is_marked(tile));
    game.tick(10s);
    EXPECT_FALSE(moves.around.is_marked(tile));
    EXPECT_EQ(stays.around.self.stamina < 1, !sheltered);
    EXPECT_EQ(stays.remarks.size(), sheltered ? 0U : 1U);
    EXPECT_EQ(moves.around.self.stamina, 100);
  }
}

TEST(Lightning, IsNotMarkedPastTheForecastsHorizon) {
  TestGame game("weather.forecast_horizon_hours = 0");
  TestConnection& ann = game.join("Ann");
  game.world.force({.zone = "all", .state = State::kStorm, .intensity = 1});
  const auto strike =
      must(lightning(*game.world.view().timeline, {640, 480, 40, 30}, {day(0.4), day(0.7)})).at(0);
  const TilePos tile{static_cast<int>(strike.position.x), static_cast<int>(strike.position.y)};
  game.world.set(strike.time - 5min);
  game.place(ann, TilePos{tile.x + 1, tile.y});
  must(resume(*game.world, {}));
  game.tick(200ms);
  EXPECT_FALSE(ann.around.is_marked(tile));
}

TEST(Rest, TimeSkipsOnceToTheEarliestGoalWhenAllWhoAreActiveRest) {
  TestGame game(steady_world());
  game.join("Idle");
  game.tick(121s);
  EXPECT_EQ(game.world.now(), day(0) + 8h) << "idle players skip nothing";
  TestConnection& ann = game.join("Ann");
  TestConnection& bob = game.join("Bob");
  EXPECT_EQ(game.act(ann, {Verb::kSleep}), "done");
  game.tick(100s);
  EXPECT_EQ(bob.around.self.others_resting, 1);
  EXPECT_EQ(std::pair(game.world.now(), ann.around.self.others_awake), std::pair(day(0) + 8h, 1));

  game.act(bob, {.verb = Verb::kWait, .text = "15:00"});
  game.tick(1s);
  EXPECT_EQ(game.world.now(), day(0) + 15h);
  EXPECT_EQ(ann.around.self.rest, play::Rest::kAwake);
  EXPECT_THAT(ann.remarks, ElementsAre(testing::HasSubstr("Ann and Bob rested"),
                                       testing::HasSubstr("up early")));
  EXPECT_EQ(ann.around.self.thirst, 70) << "a skip spares players";

  game.world.force({.zone = "all", .state = State::kFog, .start = day(1), .length = 1h});
  game.player(ann).stamina = game::Need(5);
  game.act(bob, {Verb::kWaitForWeather});
  game.act(ann, {Verb::kSleep});
  EXPECT_EQ(game.world.now(), day(1));
  game.game->leave(bob);
  game.act(ann, {Verb::kSleep});
  EXPECT_EQ(std::pair(game.world.now(), ann.around.self.stamina), std::pair(day(1) + 6h, 100.0));
}

TEST(Rest, EndsWhenTheClockIsRewound) {
  TestGame game(steady_world(0, "world_clock.start = '20d'"));
  TestConnection& ann = game.join("Ann");
  TestConnection& bob = game.join("Bob");
  game.act(ann, {Verb::kSleep});
  game.world.set(day(5));
  game.game->leave(bob);
  game.tick();
  EXPECT_EQ(std::pair(game.world.now(), ann.around.self.rest),
            std::pair(day(5), play::Rest::kAwake));
}

TEST(Rest, MovingEndsItAndAWorldFileCanTurnItOff) {
  TestGame game(steady_world());
  TestConnection& ann = game.join("Ann");
  TestConnection& bob = game.join("Bob");
  game.act(ann, {Verb::kSleep});
  game.act(ann, {.verb = Verb::kStep, .direction = terrain::Direction::kEast});
  game.act(bob, {Verb::kSleep});
  EXPECT_EQ(game.act(ann, {.verb = Verb::kWait, .text = "2d"}), "bad_time");
  game.world.reload(settings_of(steady_world(0, "play.skips = false")));
  EXPECT_EQ(game.act(ann, {Verb::kSleep}), "skips_are_off");
  EXPECT_EQ(game.world.now(), day(0) + 8h);

  game.world.reload(settings_of(steady_world(0, "play.enabled = false")));
  EXPECT_EQ(game.join("Cy").closed, "play_is_off");
  EXPECT_EQ(ann.closed, "play_is_off");
}

}  // namespace
}  // namespace almanac::test
