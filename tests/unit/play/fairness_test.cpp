// What protects a player who is idle or away.
#include <gmock/gmock.h>

#include "server/sim/game/state/settlements.hpp"
#include "tests/support/town.hpp"

namespace almanac::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

void log_out(Town& town) { town.game.game->leave(*town.ann); }

TestConnection& add_member(Town& town) {
  TestConnection& bo = town.game.join_as({.name = "Bo", .token_hash = "token", .beside = "Ann"});
  town.act({.verb = play::Verb::kInvite, .text = "Bo"});
  EXPECT_EQ(town.game.act(bo, {play::Verb::kJoin}), "done");
  return bo;
}

TEST(Resting, ASettlementLosesNobodyAndNothingInAYearWhileOthersPlay) {
  Town town;
  town.act({.verb = play::Verb::kFarm, .crop = "roots"});
  town.game.join("Cy");
  log_out(town);
  town.game.world.advance(kDay + kHour);
  auto before = town.state();
  const auto things = town.context().ground.record().things;
  town.game.world.advance(32 * kDay);
  town.game.crash();
  town.game.world.plot(town.plot());
  before.at = town.state().at;
  EXPECT_TRUE(town.state() == before);
  EXPECT_TRUE(town.context().ground.record().things == things);
  town.ann = &town.game.join("Ann");
  town.game.world.advance(kHour);
  EXPECT_GT(town.state().age, before.age);
}

TEST(Resting, DoesNotBeginWhileAMemberPlaysNorBeforeATrialThatWasWarnedOf) {
  Town town;
  TestConnection& bo = add_member(town);
  const GameTime strikes = town.report().trial.value().preparing.end;
  log_out(town);
  town.game.world.set(strikes - 35 * kHour);
  EXPECT_FALSE(town.context().ground.record().rests_from);
  town.game.game->leave(bo);
  town.game.world.advance(5 * kDay);
  EXPECT_FALSE(town.entries(play::Topic::kDamage).empty());
  EXPECT_FALSE(town.state().ordeal);
  EXPECT_TRUE(town.context().ground.record().rests_at(strikes + kDay));
}

TEST(Resting, ATrialThatBeganMeanwhilePassesItBy) {
  Town town;
  const GameTime strikes = town.report().trial.value().preparing.end;
  log_out(town);
  town.game.world.set(strikes + kHour);
  town.game.join("Ann");
  town.game.world.advance(kDay);
  EXPECT_THAT(town.entries(play::Topic::kDamage), testing::IsEmpty());
  EXPECT_EQ(town.state().trials_weathered, 0);
}

TEST(Resting, LiftsTheLimitOnSkipsThatAnAbsentPlayerSets) {
  Town town;
  log_out(town);
  TestConnection& cy = town.game.join("Cy");
  for (int i = 0; i < 8; ++i)
    EXPECT_EQ(town.game.act(cy, {.verb = play::Verb::kWait, .text = "23h"}), "done");
  EXPECT_GT(town.game.world.now(), day(9));
}

constexpr std::string_view kTenderCrop =
    R"(crops = [{ id = "greens", hours = 90, storm_hours = 1 }])";

TEST(Skips, StopShortOfAnIdlePlayersWarning) {
  TestGame game(steady_world(0, kTenderCrop));
  TestConnection& ann = game.join("Ann");
  game.act(ann, {play::Verb::kPlant});
  const GameTime storm = game.world.now() + 40 * kHour;
  game.world.force({.zone = "all", .start = storm, .length = 3 * kHour, .kind = "storm"});
  game.now += std::chrono::minutes(3);
  TestConnection& bo = game.join("Bo");
  for (int i = 0; i < 4; ++i) game.act(bo, {.verb = play::Verb::kWait, .text = "23h"});
  game.look_around();
  EXPECT_EQ(game.world.now(), storm + kHour - play::kTimeToAct);
  EXPECT_FALSE(is_dead(ann.around.here()));
  EXPECT_THAT(bo.remarks, Contains(HasSubstr("because Ann has a warning")));
}

TEST(Skips, RouseASleeperOnceForTheirOwnWarning) {
  TestGame game(steady_world(0, kTenderCrop));
  TestConnection& ann = game.join("Ann");
  game.act(ann, {play::Verb::kPlant});
  const GameTime storm = game.world.now() + 10 * kHour;
  game.world.force({.zone = "all", .start = storm, .length = 3 * kHour, .kind = "storm"});
  game.act(ann, {.verb = play::Verb::kWait, .text = "warning"});
  EXPECT_EQ(game.world.now(), storm + kHour - play::kTimeToAct);
  game.act(ann, {.verb = play::Verb::kWait, .text = "5h"});
  EXPECT_TRUE(is_dead(ann.around.here()));
}

TEST(Skips, StopShortOfHarmToWhatSettlersHaveYetToSow) {
  Town town(homestead([](config::Settings& rules) {
    rules.clock.start = day(9) + 23 * kHour;  // while they sleep
    game_of(rules).trials.clear();
  }));
  TestWorld& world = town.game.world;
  const GameTime storm = world.now() + 15 * kHour;
  world.force({.zone = "all", .priority = -1, .kind = "clear"});
  world.force({.zone = "all", .start = storm, .length = 3 * kHour, .kind = "storm"});
  ASSERT_EQ(town.act({.verb = play::Verb::kFarm, .crop = "greens"}), "done");
  EXPECT_FALSE(town.warning(terrain::Harm::kStorm));
  town.act({.verb = play::Verb::kWait, .text = "20h"});
  town.game.look_around();
  EXPECT_LT(world.now(), storm);
  EXPECT_THAT(town.ann->remarks, Contains(HasSubstr("roused by a warning of a storm")));
  EXPECT_TRUE(town.warning(terrain::Harm::kStorm));
}

TEST(Absence, APlayerWithNoSettlementIsToldWhatKilledTheirCrops) {
  TestGame game(steady_world(0, kTenderCrop));
  game.act(game.join("Ann"), {play::Verb::kPlant});
  game.restart();
  game.world.force({.zone = "all", .length = 3 * kHour, .kind = "storm"});
  game.world.advance(kDay);
  EXPECT_THAT(game.join("Ann").remarks,
              Contains(": While you were away, a storm flattened 1 patch of greens of yours."));
}

TEST(Orders, AreAnnouncedWithWhoGaveThem) {
  Town town;
  TestConnection& bo = add_member(town);
  town.game.act(bo, {.verb = play::Verb::kMark, .count = 40});
  town.game.look_around();
  EXPECT_THAT(town.ann->remarks,
              Contains(HasSubstr("Oakhollow: Bo marked forest for clearing. 40 tiles")));
  log_out(town);
  for (int i = 0; i < 3; ++i)
    town.game.act(bo, {.verb = play::Verb::kQueue, .building = terrain::Building::kWell});
  ASSERT_EQ(town.entries(play::Topic::kOrder).size(), 1);
  EXPECT_EQ(town.entries(play::Topic::kOrder)[0].text, "Bo ordered a well");
}

TEST(HandingOver, MakesAMemberTheFounderAndTheFounderAMember) {
  Town town;
  town.game.join("Cy");
  TestConnection& bo = add_member(town);
  EXPECT_EQ(town.act({.verb = play::Verb::kHandOver, .text = "Cy"}), "not_yours");
  EXPECT_EQ(town.game.act(bo, {.verb = play::Verb::kHandOver, .text = "Bo"}), "not_yours");
  ASSERT_EQ(town.act({.verb = play::Verb::kHandOver, .text = "bo"}), "done");
  EXPECT_EQ(town.report().owner, "Bo");
  town.game.crash();
  town.ann = &town.game.join("Ann");
  EXPECT_EQ(town.report().owner, "Bo");
  EXPECT_THAT(town.report().members, testing::ElementsAre("Ann"));
  EXPECT_EQ(town.act({play::Verb::kLeave}), "done");
}

TEST(Removal, FreesTheGladeAndTheNameAndLeavesAnAllyWhole) {
  Town town;
  town.add_friend();
  town.go_to(day(4));
  const terrain::TilePos dwelling = town.report().buildings.at(0).position;
  const game::Settlement oakhollow = town.game.world.game().settlements()[0];
  remove_settlement(town.game.world.game(), {}, oakhollow);
  town.act({play::Verb::kLook});
  EXPECT_FALSE(town.ann->around.settlement);
  town.game.world.advance(2 * kDay);
  town.game.restart();
  EXPECT_EQ(town.game.world.tile(dwelling).feature, terrain::Feature::kNone);
  EXPECT_THAT(town.state().allies, testing::IsEmpty());
  town.ann = &town.game.join("Ann");
  ASSERT_EQ(town.act({.verb = play::Verb::kFound, .text = "Oakhollow"}), "done");
  town.game.restart();
  EXPECT_EQ(town.state(1).chronicle.size(), 1);
}

}  // namespace
}  // namespace almanac::test
