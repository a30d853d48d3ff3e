// Friends: membership, gifts, finding each other, and sharing one clock.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using play::Verb;
using terrain::Good;
using terrain::TilePos;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

play::Input about(Verb verb, std::string name = "") {
  return {.verb = verb, .text = std::move(name)};
}

play::Input gift(std::string name, int count, Good good) {
  return {.verb = Verb::kGive, .text = std::move(name), .count = count, .good = good};
}

class Together : public testing::Test {
 protected:
  void found() { ASSERT_EQ(game.act(ann, about(Verb::kFound, "Oakhollow")), "done"); }

  void share() {
    found();
    ASSERT_EQ(game.act(ann, about(Verb::kInvite, "bob")), "done");
    ASSERT_EQ(game.act(bob, about(Verb::kJoin, "oakhollow")), "done");
  }

  std::string harvest(TestConnection& who, TilePos at) {
    game.place(who, at);
    return game.act(who, {.verb = Verb::kHarvest, .target = at});
  }

  TestGame game{steady_world()};
  TestConnection& ann = game.join("Ann");
  TestConnection& bob = game.join("Bob");
};

TEST_F(Together, StartingPacksCannotBeFarmedByAnyRouteOrThroughARestart) {
  found();
  const int had = game.player(ann).pack[Good::kFood];
  const auto stocked = [&] {
    return game.world.game().settlement_sims()[0].state().stock[Good::kFood];
  };
  const int stock = stocked();
  for (int i = 0; i < 10; ++i) {
    if (i == 5) game.restart();
    const auto beside = [&](const std::string& name) -> auto& {
      return game.join_as({.name = name, .token_hash = "token", .beside = "Ann"});
    };
    game.join("Ann");
    auto& mule = beside(fmt::format("Mule {}", i));
    auto& newcomer = beside(fmt::format("Newcomer {}", i));
    EXPECT_EQ(game.act(newcomer, gift(game.player(mule).name, 2, Good::kFood)), "done");
    EXPECT_EQ(game.act(mule, gift("Ann", 2, Good::kFood)), i == 0 ? "done" : "blocked");
    EXPECT_EQ(game.act(mule, {.verb = Verb::kStore, .count = 2, .good = Good::kFood}), "blocked");
  }
  EXPECT_EQ(game.world.game().roster().find("Ann")->pack[Good::kFood], had + 2);
  EXPECT_EQ(stocked(), stock);
}

TEST_F(Together, WhatIsEarnedCanAlwaysBeGivenAndAStartingPackIsUsedUpFirst) {
  game.place(bob, game.player(ann).position);
  game.player(ann).starter_received = game_of(game.world.settings).play.pack;
  game.player(bob).pack[Good::kFood] += 3;
  EXPECT_EQ(game.act(bob, gift("Ann", 4, Good::kFood)), "blocked");
  EXPECT_EQ(game.act(bob, about(Verb::kEat)), "done");
  EXPECT_EQ(game.act(bob, gift("Ann", 3, Good::kFood)), "done");
}

TEST_F(Together, OnlyTheFounderInvitesAndOnlyTheInvitedJoin) {
  EXPECT_EQ(game.act(ann, about(Verb::kInvite, "Bob")), "not_yours");
  found();
  EXPECT_EQ(game.act(bob, about(Verb::kJoin, "Oakhollow")), "not_yours");
  EXPECT_EQ(game.act(bob, {Verb::kPlant}), "not_yours");
  EXPECT_EQ(game.act(ann, about(Verb::kInvite, "Nobody")), "unknown_player");
  EXPECT_EQ(game.act(ann, about(Verb::kInvite, "Ann")), "not_needed");
  EXPECT_EQ(game.act(ann, about(Verb::kInvite, "Bob")), "done");
  EXPECT_THAT(bob.remarks, Contains(": Ann invites you to join Oakhollow."));
  EXPECT_THAT(bob.around.self.invitations, ElementsAre("Oakhollow"));
  EXPECT_EQ(game.act(bob, {Verb::kPlant}), "not_yours");
  EXPECT_EQ(game.act(bob, about(Verb::kJoin)), "done");
  EXPECT_THAT(bob.around.self.invitations, IsEmpty());
  EXPECT_THAT(bob.around.settlement->members, ElementsAre("Bob"));
  game.join("Cat");
  EXPECT_EQ(game.act(bob, about(Verb::kInvite, "Cat")), "not_yours");
  EXPECT_EQ(game.act(bob, about(Verb::kExpel, "Ann")), "not_yours");
  EXPECT_EQ(game.act(ann, about(Verb::kLeave)), "blocked");
}

TEST_F(Together, AMemberWorksTheLandAndGivesOrdersUntilExpelled) {
  share();
  const TilePos anns = ann.around.self.position;
  EXPECT_EQ(game.act(ann, {Verb::kPlant}), "done");
  EXPECT_EQ(game.act(bob, {Verb::kPlant}), "done");
  EXPECT_EQ(game.act(bob, {.verb = Verb::kBuild, .building = terrain::Building::kDwelling}),
            "done");
  EXPECT_EQ(game.act(bob, {.verb = Verb::kQueue, .building = terrain::Building::kGarden}), "done");
  game.tick(1s);
  EXPECT_EQ(ann.around.settlement->queue.size(), 1U);
  EXPECT_FALSE(bob.around.land.at(anns)->is_anothers);
  EXPECT_EQ(harvest(bob, anns), "not_ripe");

  EXPECT_EQ(game.act(ann, about(Verb::kExpel, "Bob")), "done");
  EXPECT_THAT(bob.remarks, Contains(": Ann has expelled Bob from Oakhollow."));
  EXPECT_FALSE(bob.around.settlement);
  EXPECT_TRUE(bob.around.land.at(anns)->is_anothers);
  EXPECT_EQ(game.act(bob, {Verb::kRevel}), "not_yours");
  EXPECT_EQ(game.act(bob, about(Verb::kJoin, "Oakhollow")), "not_yours");
}

TEST_F(Together, FoundingDoesNotTakeAnothersCrop) {
  const TilePos bobs = bob.around.self.position;
  EXPECT_EQ(game.act(bob, {Verb::kPlant}), "done");
  found();
  EXPECT_THAT(ann.outcomes.back().text, HasSubstr("stay theirs"));
  game.world.advance(3 * kDay);
  EXPECT_EQ(harvest(ann, bobs), "not_yours");
  EXPECT_TRUE(ann.around.land.at(bobs)->is_anothers);
  EXPECT_EQ(harvest(bob, bobs), "done");
}

TEST_F(Together, EachMemberGetsTheNewsOnceAndMembershipIsStored) {
  share();
  game.game->leave(bob);
  game.world.advance(40 * kDay);
  game.tick();
  const auto last = ann.around.settlement->chronicle.back().number;
  game.restart();
  const TestConnection& back = game.join("Bob");
  ASSERT_EQ(back.tidings.size(), 1U);
  EXPECT_TRUE(back.tidings[0].while_away);
  EXPECT_GE(back.tidings[0].entries.back().number, last);
  EXPECT_TRUE(back.around.self.settlement->is_yours);
  game.restart();
  EXPECT_THAT(game.join("Bob").tidings, IsEmpty());
}

TEST_F(Together, WhoeverTakesADeletedMembersNameIsNoMember) {
  share();
  game.delete_player("Bob");
  game.restart();
  EXPECT_FALSE(game.join("Bob", "another").around.settlement);
  EXPECT_THAT(game.join("Ann").around.settlement->members, IsEmpty());
}

TEST_F(Together, AnyoneMayStoreAGiftAndTheChronicleNotesOneADay) {
  found();
  game.player(bob).pack[Good::kStone] = 9;
  const int before = ann.around.settlement->stock[Good::kStone];
  for (int i = 0; i < 2; ++i)
    EXPECT_EQ(game.act(bob, {.verb = Verb::kStore, .count = 4, .good = Good::kStone}), "done");
  EXPECT_EQ(game.act(bob, {.verb = Verb::kStore, .count = 4, .good = Good::kStone}), "not_enough");
  game.tick(1s);
  EXPECT_EQ(ann.around.settlement->stock[Good::kStone], before + 8);
  EXPECT_EQ(std::ranges::count(ann.around.settlement->chronicle, "Bob left a gift of 4 stone",
                               &play::ChronicleEntry::text),
            1);
}

TEST_F(Together, AGiftNeedsSomeoneNearWithRoomForIt) {
  game.player(ann).pack[Good::kWood] = 50;
  game.player(bob).pack[Good::kWood] = 90;
  for (const auto& [input, outcome] : std::vector<std::pair<play::Input, std::string>>{
           {gift("Bob", 0, Good::kWood), "bad_argument"},
           {gift("Bob", -5, Good::kWood), "bad_argument"},
           {gift("Bob", INT_MAX, Good::kWood), "not_enough"},
           {gift("Bob", 10, Good::kWood), "pack_full"},
           {gift("Ann", 1, Good::kWood), "not_needed"},
           {about(Verb::kGive, "Bob"), "bad_argument"},
           {gift("bob", 9, Good::kWood), "done"}})
    EXPECT_EQ(game.act(ann, input), outcome);
  EXPECT_EQ(std::pair(ann.around.self.pack[Good::kWood], bob.around.self.pack[Good::kWood]),
            std::pair(41, 99));
  EXPECT_THAT(bob.remarks, ElementsAre(": Ann gives you 9 wood."));
  game.place(bob, TilePos{ann.around.self.position.x + 4, ann.around.self.position.y});
  EXPECT_EQ(game.act(ann, gift("Bob", 1, Good::kSeeds)), "too_far");
}

// Each step is a gift, a part of a tick, a disconnection or a crash.
RC_GTEST_PROP(Gifts, AreNeverLostOrDoubledAndNoneThatWasShownIsUndone,
              (const std::vector<std::uint8_t>& steps)) {
  TestGame game(steady_world());
  const std::array<std::string, 2> names{"Ann", "Bob"};
  std::array players{&game.join("Ann"), &game.join("Bob")};
  const auto seeds_of = [&](int who) {
    return game.world.game().roster().find(names[who])->pack[Good::kSeeds];
  };
  const int total = seeds_of(0) + seeds_of(1);
  int committed = seeds_of(0);
  for (const int step : steps) {
    const int who = step % 2;
    if (const int kind = step / 2 % 6; kind < 2) {
      game.send(*players[who], gift(names[1 - who], 1, Good::kSeeds));
      game.game->play({}, game.now += 1s);
      game.game->report(game.world.view().pace(), game.now);
    } else if (kind == 2) {
      const auto waiter = game.game->take_waiter();
      game.world.commit();
      committed = seeds_of(0);
      if (waiter) waiter({});
      game.game->report(game.world.view().pace(), game.now);
    } else {
      kind == 3 ? game.game->leave(*players[who]) : game.crash();
      if (kind != 3) RC_ASSERT(seeds_of(0) == committed);
      game.tick();
      game.world.commit();
      players = {&game.join("Ann"), &game.join("Bob")};
      committed = seeds_of(0);
    }
    RC_ASSERT(seeds_of(0) + seeds_of(1) == total);
    RC_ASSERT(players[0]->around.self.pack[Good::kSeeds] == committed);
    RC_ASSERT(players[1]->around.self.pack[Good::kSeeds] == total - committed);
  }
}

TEST_F(Together, WhoFindsEveryoneAndAShoutReachesThem) {
  game.place(bob, TilePos{5, 7});
  EXPECT_EQ(game.act(ann, about(Verb::kWho)), "done");
  EXPECT_EQ(ann.around.online.count, 2);
  EXPECT_EQ(ann.around.position_of_player("BOB"), (TilePos{5, 7}));
  EXPECT_EQ(game.act(ann, about(Verb::kWho, "Cat")), "unknown_player");
  game.act(ann, about(Verb::kSay, "near"));
  game.act(ann, about(Verb::kShout, "far"));
  EXPECT_THAT(bob.remarks, ElementsAre("Ann: far"));
  game.act(ann, about(Verb::kShout, "again"));
  EXPECT_EQ(game.act(ann, about(Verb::kShout, "and again")), "too_fast");
}

TEST_F(Together, ANewcomerStartsBesideAFriendAndNobodyElseIsMoved) {
  game.place(bob, TilePos{100, 100});
  game.place(bob, terrain::is_open_meadow);
  const TilePos far = bob.around.self.position;
  EXPECT_TRUE(is_within(
      game.join_as({.name = "Cat", .token_hash = "token", .beside = "bob"}).around.self.position,
      far, 3));
  const TilePos start = ann.around.self.position;
  EXPECT_EQ(
      game.join_as({.name = "Ann", .token_hash = "token", .beside = "Bob"}).around.self.position,
      start);
  EXPECT_EQ(game.join_as({.name = "Dan", .token_hash = "token", .beside = "Nobody"}).closed,
            "unknown_player");
  EXPECT_EQ(game.world.game().roster().find("Dan"), nullptr);
}

TEST_F(Together, TheAwakeAreToldWhoWantsToSleepAndAllAreToldWhoSkipped) {
  game.act(ann, {Verb::kSleep});
  EXPECT_THAT(bob.remarks, ElementsAre(HasSubstr("Ann wants to sleep")));
  EXPECT_THAT(bob.around.self.resting_names, ElementsAre("Ann"));
  game.act(bob, {Verb::kSleep});
  for (const auto* each : {&ann, &bob})
    EXPECT_THAT(each->remarks, Contains(HasSubstr("Ann and Bob rested, so time skips")));
}

// In whole days, of 60 tries.
std::int64_t days_slept(TestGame& game, TestConnection& sleeper) {
  const GameTime start = game.world.now();
  for (int i = 0; i < 60; ++i) game.act(sleeper, {Verb::kSleep});
  return (game.world.now() - start + 3 * kHour) / kDay;
}

TEST_F(Together, OnePlayerSkipsOnlyAFewDaysAnHourWhileAnotherIsIdleOrAway) {
  game.tick(3min);
  game.act(bob, about(Verb::kWho));
  EXPECT_EQ(days_slept(game, ann), 4);
  EXPECT_THAT(ann.outcomes.back().text,
              HasSubstr("at most 4 days in a real hour. This rest can skip in 60 minutes."));
  EXPECT_THAT(bob.remarks, Contains(HasSubstr("Ann rested, so time skips")));
  game.game->leave(bob);
  EXPECT_EQ(days_slept(game, ann), 0);
  game.tick(1h);
  EXPECT_EQ(days_slept(game, ann), 4);
  game.tick(15 * 24h);
  EXPECT_EQ(days_slept(game, ann), 60);
}

TEST(SkipLimit, LeavesAloneALonePlayerThoseWhoAllAgreeAndAWorldThatLiftsIt) {
  TestGame alone(steady_world());
  EXPECT_EQ(days_slept(alone, alone.join("Ann")), 60);

  TestGame lifted(steady_world(0, "play.skip_days_per_hour = 0"));
  lifted.game->leave(lifted.join("Bob"));
  EXPECT_EQ(days_slept(lifted, lifted.join("Ann")), 60);

  TestGame pair(steady_world());
  const std::array both{&pair.join("Ann"), &pair.join("Bob")};
  const GameTime start = pair.world.now();
  for (int i = 0; i < 20; ++i) EXPECT_EQ(pair.act(*both[i % 2], {Verb::kSleep}), "done");
  EXPECT_GT(pair.world.now() - start, 9 * kDay);
}

}  // namespace
}  // namespace almanac::test
